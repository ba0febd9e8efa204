"""Finds the functions of TensorFlow's C++ library for which Python has no interface."""

from __future__ import annotations

import ctypes
import functools
import glob
import os
import sys

from tfcompat.core.patching import Function


@functools.lru_cache(maxsize=None)
def _library() -> ctypes.PyDLL | None:
    folder = glob.escape(os.path.dirname(sys.modules["tensorflow"].__file__ or ""))
    paths = glob.glob(os.path.join(folder, "*_framework.so.2"))
    return ctypes.PyDLL(paths[0], os.RTLD_NOLOAD) if paths else None


def function(*symbols: str) -> Function | None:
    """The first that the library has. None if it has none, and on any system but Linux."""
    return next((getattr(_library(), each) for each in symbols if hasattr(_library(), each)), None)
