"""One thread that makes all the elements of a large queue.

The C library keeps a heap for each thread, so each thread that took a turn at filling the queue
would keep as much memory as the whole queue needs.
"""

from __future__ import annotations

import _thread
import queue
import weakref
from concurrent.futures import Future
from typing import Callable, Tuple

_Task = Tuple[Callable[[], object], "Future[None]"]


class Filler:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[_Task | None] = queue.SimpleQueue()
        weakref.finalize(self, self._jobs.put, None).atexit = False
        # Not a `threading.Thread`: programs join every thread that `threading.enumerate()` lists.
        _thread.start_new_thread(_serve, (self._jobs,))

    def run(self, job: Callable[[], object]) -> None:
        outcome: Future[None] = Future()
        self._jobs.put((job, outcome))
        outcome.result()


def _serve(jobs: queue.SimpleQueue[_Task | None]) -> None:
    while _run(jobs.get()):
        pass


def _run(task: _Task | None) -> bool:
    if task is None:
        return False
    job, outcome = task
    try:
        job()
    except Exception as error:
        outcome.set_exception(error)
    else:
        outcome.set_result(None)
    return True
