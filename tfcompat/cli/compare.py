"""`tfcompat compare`."""

from __future__ import annotations

import argparse
import importlib
import os
import re
import signal
import sys
import time

import tfcompat
from tfcompat.compare import launch, report
from tfcompat.compare.inside.types import Message
from tfcompat.core.patching import Patch, When
from tfcompat.core.settings import PYTHON_2

_PATCH = Patch(When.USED, "Under tfcompat compare, each step is checked and each draw is seeded.")
_SECONDS_BETWEEN_NEWS = 10


def compare(options: argparse.Namespace, arguments: list[str]) -> int:
    options.python2 |= os.environ.get(PYTHON_2) == "1"
    given = {name: getattr(options, name, arguments) for name in launch.Request._fields}
    request = launch.Request(**given)  # type: ignore[arg-type]
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    last = time.monotonic()

    def show(step: int) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_NEWS:
            last, total = time.monotonic(), f" of {request.steps}" if request.steps else ""
            news = f"{step}{total} steps agree so far" if step else "waiting for the first step"
            print(f"tfcompat: {news}", file=sys.stderr)

    try:
        launch.check(request)
        verdict = launch.compare(request, show)
        for line in report.lines(verdict):
            # The program's text must not steer the terminal.
            print(
                re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda m: ascii(m[0])[1:-1], line), flush=True
            )
        if options.time and verdict["verdict"] != "unknown":
            print(report.rates("Steps a second, each alone", launch.rates_alone(request)))
    except launch.CannotCompareError as error:
        print(f"Could not compare: {error}")
        return 2
    except KeyboardInterrupt:
        print("Could not compare: interrupted")
        return 2
    return report.EXIT_CODES[verdict["verdict"]]


def _as_python_3(source: bytes, path: str) -> bytes:
    from tfcompat.python2.source import syntax

    text, encoding = syntax.decoded(source)
    return syntax.translate(text, path, encoding).text.encode()


def run_our_side(settings: Message) -> None:
    """The command starts a process for this, as it does for the reference."""
    from tfcompat.cli.run import run
    from tfcompat.compare.inside import chance, hooks, places, program, sets, watching
    from tfcompat.compare.judge import Judge
    from tfcompat.core import legacy_source

    ours = hooks.Hooks(settings["homes"], _PATCH.set)
    old_random = None
    if settings["python2"]:
        old_random = importlib.import_module("tfcompat.python2.modules.random")
        places.translators.append(_as_python_3)
    if not settings["is_timing"]:
        # First, so that the repairs see who calls them.
        chance.install(ours, settings["start"], old_random)
    tfcompat.install(python2=settings["python2"])
    namespace: Message = {"__name__": "__main__"}
    exec("import tensorflow as tf; tf.Session, tf.data.Dataset, tf.train.Optimizer", namespace)
    side = program.Timer(settings) if settings["is_timing"] else Judge(settings)
    watching.install(ours, namespace["tf"], side, settings)
    if not settings["is_timing"]:
        legacy_source.add_step(sets.rewrite)

    def start() -> None:
        run(
            settings["program"], settings["arguments"], is_module=settings["is_module"], eager=False
        )

    side.end(program.failure_of(start, settings))
