"""What one call of a `py_func` costs."""

from __future__ import annotations

import ctypes
import itertools
import sys
import threading

import numpy as np

from tfcompat.backend import members, private
from tfcompat.core.patching import Patch, When, patches
from tfcompat.types import Array

# The state of a thread that has ended is never freed, so only this many are kept.
_MOST_THREAD_STATES = 1024


@patches(When.LEGACY)
def _call_python_quickly(patch: Patch) -> None:
    """TensorFlow parses NumPy's version anew for each value that a `py_func` returns."""
    convert, asarray = members.py_func_converter(), np.asarray

    def converting(value: object, dtype: object = None) -> Array:
        if dtype is None:
            if type(value) is bytes:
                return asarray(value, object)
            result = asarray(value, order="C")
            if result.dtype.kind not in "SU":
                return result
        return convert(value, dtype)

    patch.set(private.FuncRegistry, "_convert", staticmethod(converting))


@patches(When.LEGACY)
def _keep_thread_states(patch: Patch) -> None:
    """For each call in one of TensorFlow's threads, Python maps and unmaps a stack of frames."""
    if sys.version_info < (3, 11):
        return
    call, this_thread, kept = private.FuncRegistry.__call__, threading.local(), itertools.count()

    def calling(*arguments: object) -> object:
        if not this_thread.__dict__:
            this_thread.is_known = True
            if next(kept) < _MOST_THREAD_STATES:
                # Python frees a foreign thread's state when each such call has had its release.
                ctypes.pythonapi.PyGILState_Ensure()
        return call(*arguments)

    patch.set(private.FuncRegistry, "__call__", calling)
