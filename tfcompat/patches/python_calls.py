"""What one call of a `py_func` costs."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import members, private
from tfcompat.core.patching import Patch, When, patches
from tfcompat.types import Array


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
