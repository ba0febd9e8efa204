"""Lets the calling thread run kernels as one of TensorFlow's own threads does.

Python has no interface to these settings of a thread, so they are taken from TensorFlow's library.
"""

from __future__ import annotations

import ctypes
import functools
import glob
import os
from typing import Any, Callable, NamedTuple

from tfcompat.backend import tf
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
    try:
        path = glob.glob(os.path.join(glob.escape(tf.sysconfig.get_lib()), "*_framework.so.2"))[0]
        library = ctypes.PyDLL(path, os.RTLD_NOLOAD)
        return _Settings(
            library.fegetenv,
            library.fesetenv,
            next(library[name] for name in _FLUSHERS if hasattr(library, name)),
            library["_ZN10tensorflow26GetPerThreadMaxParallelismEv"],
            library["_ZN10tensorflow26SetPerThreadMaxParallelismEi"],
        )
    except (AttributeError, IndexError, OSError, StopIteration):
        return None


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
