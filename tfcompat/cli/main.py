"""Parses the command line. Each command imports only its own code."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys
from typing import Any, Sequence

import tfcompat
from tfcompat.core import settings

_PYTHON_2 = "the program's own files are Python 2.7"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="tfcompat", description="Run TensorFlow 1.13-style code unchanged."
    )
    parser.add_argument("--version", action="version", version=f"tfcompat {tfcompat.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    _add_run(commands)
    _add_check(commands)
    _add_compare(commands)
    commands.add_parser(
        "doctor", help="show what is installed, what works, and how to mend the rest"
    ).add_argument(
        "--patches",
        action="store_true",
        help="list instead what tfcompat changes in other packages",
    )

    arguments = sys.argv[1:] if argv is None else list(argv)
    has_a_program = arguments[:1] in (["run"], ["compare"])
    ours, theirs = _split(arguments) if has_a_program else (arguments, [])
    options = parser.parse_args(ours)
    if options.command == "compare":
        from tfcompat.cli.compare import compare

        sys.exit(compare(options, theirs))
    if options.command == "check":
        from tfcompat.cli.check import check

        if not options.paths and not options.modules:
            parser.error("check needs a PATH, or -m MODULE")
        sys.exit(check(options))
    if options.command == "doctor":
        from tfcompat.cli.doctor import doctor, show_patches

        sys.exit(show_patches() if options.patches else doctor())
    from tfcompat.cli.run import run
    from tfcompat.inputs import speed

    if options.python2:
        os.environ[settings.PYTHON_2] = "1"
    if os.environ.get(settings.PYTHON_2) == "1":
        _restart_with_fixed_hashes(arguments)
    if options.explain:
        os.environ[speed.EXPLAIN] = "1"  # So that worker processes explain too.
    run(options.program, theirs, is_module=options.is_module, eager=options.eager)


def _restart_with_fixed_hashes(arguments: list[str]) -> None:
    """A set of words had one order in every run of Python 2, and programs number words by it."""
    if "PYTHONHASHSEED" in os.environ or os.name != "posix":
        return
    os.environ["PYTHONHASHSEED"] = "0"
    by_module = getattr(sys.modules["__main__"], "__spec__", None) is not None
    start = ["-m", "tfcompat"] if by_module else sys.argv[:1]
    if sys.argv[1:] == arguments:
        given = getattr(sys, "orig_argv", [sys.executable, *start, *arguments])
        os.execv(sys.executable, [sys.executable, *given[1:]])


def _add_run(commands: Any) -> None:
    runner = commands.add_parser(
        "run",
        usage="tfcompat run [--eager] [--explain] [--python2] (SCRIPT | -m MODULE) [ARG...]",
        help="run a program, as python does, with `import tensorflow` giving 1.13's namespace",
        description="Everything after SCRIPT or MODULE goes to the program. SCRIPT may be a file, "
        "a notebook, a folder or zip file with a __main__.py, or - for standard input.",
        allow_abbrev=False,
    )
    runner.add_argument("--eager", action="store_true", help="execute eagerly where possible")
    runner.add_argument(
        "--explain", action="store_true", help="say which pipelines are sped up, and if not, why"
    )
    runner.add_argument("--python2", action="store_true", help=_PYTHON_2)
    runner.add_argument("-m", dest="is_module", action="store_true", help="run a module by name")
    runner.add_argument("program", metavar="SCRIPT | MODULE")


def _add_check(commands: Any) -> None:
    checker = commands.add_parser(
        "check",
        help="list what would stop a program, without running it",
        description="Exits with 1 if something will stop the program, with 2 on a wrong call, and "
        "otherwise with 0.",
        allow_abbrev=False,
    )
    checker.add_argument("--python2", action="store_true", help=_PYTHON_2)
    checker.add_argument("--json", action="store_true", help="print JSON instead of text")
    checker.add_argument(
        "--migrate", action="store_true", help="also list each legacy name and its TF2 spelling"
    )
    checker.add_argument(
        "--strict", action="store_true", help="take every line to run, even if nothing calls it"
    )
    checker.add_argument(
        "-m", dest="modules", metavar="MODULE", action="append", help="a module that is run by name"
    )
    checker.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        type=_existing,
        help="a script, notebook, folder or requirements file",
    )


def _add_compare(commands: Any) -> None:
    comparer = commands.add_parser(
        "compare",
        usage="tfcompat compare --reference PYTHON [OPTION...] (SCRIPT | -m MODULE) [ARG...]",
        help="run a program on TensorFlow 1.13.1 and here, and say whether the two agree",
        description="Exits with 0 if they agree, 1 if they differ, and 2 if it could not compare "
        "them. Neither run changes your files.",
        allow_abbrev=False,
    )
    add = comparer.add_argument
    add("--reference", metavar="PYTHON", required=True, help="a Python with TensorFlow 1.13.1")
    add("--steps", metavar="N", type=_count, default=100, help="stop after N (100; 0 for all)")
    add("--rtol", metavar="R", type=_size, default=1e-4, help="relative tolerance (1e-4)")
    add("--atol", metavar="A", type=_size, default=1e-5, help="absolute tolerance (1e-5)")
    add("--python2", action="store_true", help=f"{_PYTHON_2}, and so is the reference")
    add("--time", action="store_true", help="then time each side alone, with nothing compared")
    add("-m", dest="is_module", action="store_true", help="run a module by name")
    add("program", metavar="SCRIPT | MODULE")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _size(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 up")


def _existing(path: str) -> str:
    if not os.path.exists(path):
        raise argparse.ArgumentTypeError(f"there is no file or folder {path!r}")
    return path


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours end with the program's name. argparse would drop a `--` from the program's."""
    for at, argument in enumerate(arguments[1:], 1):
        if arguments[at - 1] in ("--reference", "--steps", "--rtol", "--atol"):
            continue
        if argument.startswith("-m") and argument != "-m":
            return [*arguments[:at], "-m", argument[2:]], arguments[at + 1 :]
        if argument == "-" or not argument.startswith("-"):
            return arguments[: at + 1], arguments[at + 1 :]
    return arguments, []
