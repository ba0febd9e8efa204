"""How a program ended, and how fast it ran when left alone."""

from __future__ import annotations

import json
import os
import sys
import threading
import traceback
from timeit import default_timer
from typing import NoReturn

from . import places
from .types import Function, Message, Structure


def tell(settings: Message, **message: object) -> None:
    os.write(settings["report"], json.dumps(message).encode() + b"\n")


def leave() -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


def failure_of(run: Function, settings: Message) -> str | None:
    """Runs the program."""
    if settings["is_module"]:
        places.own_packages.add(settings["program"].partition(".")[0])
    try:
        run()
    except SystemExit as error:
        if error.code not in (None, 0):
            return f"it exited with {error.code!r}"
    except BaseException as error:
        frames = traceback.extract_tb(sys.exc_info()[2])
        own = [each for each in frames if places.program_file(each[0])]
        lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
        return "".join(lines).partition("\n\nCaused by op")[0].rstrip()[-3000:]
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join(2)
    return None


class Timer:
    """The handler of a run that compares nothing."""

    def __init__(self, settings: Message) -> None:
        self._settings, self._times = settings, [default_timer()]

    def __call__(self, step: Structure) -> None:
        self._times.append(default_timer())
        if len(self._times) > self._settings["steps"] > 0:
            self.end(None)

    def end(self, failure: str | None) -> NoReturn:
        # The first steps build and optimize the graph.
        times = self._times[len(self._times) // 4 + 1 :]
        rate = (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else None
        tell(self._settings, verdict="timed", rate=rate)
        leave()
