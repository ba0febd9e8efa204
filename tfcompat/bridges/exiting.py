"""Keeps TensorFlow's threads out of Python while it exits.

Python kills a foreign thread that is running Python code when it shuts down. A `prefetch` then
waits for that thread for ever.
"""

from __future__ import annotations

import atexit
import functools
import sys
import threading
import time
import weakref
from typing import Iterator, TypeVar

_Item = TypeVar("_Item")
_QUIET_SECONDS, _LONGEST_WAIT_SECONDS = 0.1, 5.0
_is_exiting = threading.Event()


def until_exit(items: Iterator[_Item]) -> Iterator[_Item]:
    """`items`, for one of TensorFlow's threads to draw from."""
    _wait_at_exit()
    try:
        while not _is_exiting.is_set():
            yield next(items)
    except StopIteration:
        pass
    except Exception:
        if not _is_exiting.is_set():  # Or else its session was closed under it.
            raise


@functools.lru_cache(maxsize=None)
def _wait_at_exit() -> None:
    # Both run newest first: the flag is set, later sessions are closed, and then we wait.
    weakref.finalize(_is_exiting, _await_foreign_threads)
    atexit.register(_is_exiting.set)


def _await_foreign_threads() -> None:
    started = last_seen = now = time.monotonic()
    while now - last_seen < _QUIET_SECONDS and now - started < _LONGEST_WAIT_SECONDS:
        time.sleep(_QUIET_SECONDS / 20)
        now = time.monotonic()
        own = {t.ident for t in threading.enumerate() if not isinstance(t, threading._DummyThread)}
        if sys._current_frames().keys() - own:
            last_seen = now
