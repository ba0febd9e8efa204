"""Lets the calling thread run kernels as one of TensorFlow's own threads does.

Python has no interface to these settings of a thread, so they are taken from TensorFlow's library.
"""

from __future__ import annotations

import ctypes
import functools
from typing import Any, Callable, NamedTuple

from tfcompat.backend import native_library
from tfcompat.core.patching import Function

_FLUSHERS = (
    "_ZN3tsl4port19ScopedFlushDenormalC1Ev",
    "_ZN10tensorflow4port19ScopedFlushDenormalC1Ev",
)
# Larger than a `fenv_t` or a `ScopedFlushDenormal` is anywhere.
_Room = ctypes.c_uint64 * 16


class _Settings(NamedTuple):
    save_float_mode: Function
    restore_float_mode: Function
    flush_denormals: Function
    get_threads: Callable[[], int]
    set_threads: Callable[[int], object]


@functools.lru_cache(maxsize=None)
def _settings() -> _Settings | None:
    found: list[Any] = [
        native_library.function("fegetenv"),
        native_library.function("fesetenv"),
        native_library.function(*_FLUSHERS),
        native_library.function("_ZN10tensorflow26GetPerThreadMaxParallelismEv"),
        native_library.function("_ZN10tensorflow26SetPerThreadMaxParallelismEi"),
    ]
    return _Settings(*found) if all(found) else None


def are_available() -> bool:
    return _settings() is not None


def call_as_a_worker(is_alone: bool, function: Function, *args: object) -> Any:
    """With denormal numbers flushed to zero. If it `is_alone`, no kernel shares out its work."""
    settings = _settings()
    assert settings is not None
    mode, threads = _Room(), settings.get_threads()
    settings.save_float_mode(mode)
    try:
        settings.flush_denormals(_Room())
        if is_alone:
            settings.set_threads(1)
        return function(*args)
    finally:
        settings.restore_float_mode(mode)
        settings.set_threads(threads)
