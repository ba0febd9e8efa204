"""Parses the command line."""

from __future__ import annotations

import argparse
import os
import sys
from typing import Sequence

import tfcompat
from tfcompat.cli.run import run
from tfcompat.inputs import speed


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="tfcompat", description="Run TensorFlow 1.13-style code unchanged."
    )
    parser.add_argument("--version", action="version", version=f"tfcompat {tfcompat.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    runner = commands.add_parser(
        "run",
        usage="tfcompat run [--eager] [--explain] (SCRIPT | -m MODULE) [ARG...]",
        help="run a program, as python does, with `import tensorflow` giving 1.13's namespace",
        description="Everything after SCRIPT or MODULE goes to the program. SCRIPT may be a file, "
        "a folder or zip file with a __main__.py, or - for standard input.",
        allow_abbrev=False,
    )
    runner.add_argument("--eager", action="store_true", help="execute eagerly where possible")
    runner.add_argument(
        "--explain", action="store_true", help="say which pipelines are sped up, and if not, why"
    )
    runner.add_argument("-m", dest="is_module", action="store_true", help="run a module by name")
    runner.add_argument("program", metavar="SCRIPT | MODULE")

    ours, theirs = _split(sys.argv[1:] if argv is None else list(argv))
    options = parser.parse_args(ours)
    if options.explain:
        os.environ[speed.EXPLAIN] = "1"  # So that worker processes explain too.
    run(options.program, theirs, is_module=options.is_module, eager=options.eager)


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours end with the program's name. argparse would drop a `--` from the program's."""
    for at, argument in enumerate(arguments[1:], 1):
        if argument.startswith("-m") and argument != "-m":
            return [*arguments[:at], "-m", argument[2:]], arguments[at + 1 :]
        if argument == "-" or not argument.startswith("-"):
            return arguments[: at + 1], arguments[at + 1 :]
    return arguments, []
