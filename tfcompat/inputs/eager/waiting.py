"""Blocking calls that Ctrl-C can interrupt.

Python cannot raise inside a native call, so the main thread hands the call to a worker and waits.
"""

from __future__ import annotations

import os
import queue
import threading
from concurrent.futures import Future
from typing import Any, Callable, Sequence

from tfcompat.inputs.queues.runner_threads import THREAD_PREFIX

_idle_workers: list[queue.SimpleQueue[Any]] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle_workers.clear)


class Interruptible:
    """Calls `function`. After Ctrl-C the call goes on, and the next one collects its result."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._pending: Future[Any] | None = None

    def __call__(self, *args: Any) -> Any:
        if threading.current_thread() is not threading.main_thread():
            return self._function(*args)
        if self._pending is None:
            self._pending = _submit(self._function, args)
        self._pending.exception()
        finished, self._pending = self._pending, None
        return finished.result()


def _submit(function: Callable[..., Any], args: tuple[Any, ...]) -> Future[Any]:
    if _idle_workers:
        inbox = _idle_workers.pop()
    else:
        inbox = queue.SimpleQueue()
        threading.Thread(
            target=_serve, args=[inbox], name=f"{THREAD_PREFIX}-draw", daemon=True
        ).start()
    future: Future[Any] = Future()
    inbox.put((future, function, args))
    return future


def _serve(inbox: queue.SimpleQueue[Any]) -> None:
    while True:
        _complete(inbox, *inbox.get())


def _complete(
    inbox: queue.SimpleQueue[Any],
    future: Future[Any],
    function: Callable[..., object],
    args: Sequence[object],
) -> None:
    try:
        result = function(*args)
    except Exception as error:
        _idle_workers.append(inbox)
        future.set_exception(error)
    else:
        _idle_workers.append(inbox)
        future.set_result(result)
