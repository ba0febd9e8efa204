"""h5py, with the string types and the file mode that old code expects."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from types import ModuleType
from typing import Any

import numpy as np

from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.types import Array, DType
from tfcompat.versions import release_of

_IN_BETWEEN = ("h5py", "collections.abc", "_collections_abc", "tfcompat.libraries")
dataset_value = property(lambda dataset: dataset[()])


def _caller_is_old() -> bool:
    return legacy_code.is_old(legacy_code.caller(*_IN_BETWEEN))


def _each(function: Function, strings: Array) -> Array:
    return (
        np.frompyfunc(function, 1, 1)(strings) if hasattr(strings, "shape") else function(strings)
    )


@patches(When.IMPORTED)
def repair(patch: Patch, h5py: ModuleType) -> None:
    """h5py 2 gave back bytes for bytes and text for text, and opened files for writing."""
    if release_of(h5py.__version__) < (3,):
        return
    read_attribute, read_data = h5py.AttributeManager.__getitem__, h5py.Dataset.__getitem__
    write_attribute, open_file = h5py.AttributeManager.__setitem__, h5py.File.__init__

    def encoding(dtype: DType) -> str | None:
        kind = h5py.check_string_dtype(dtype)
        return kind.encoding if kind and kind.length is None else None

    def attribute(self: Any, name: str) -> Array:
        value = read_attribute(self, name)
        if getattr(value, "shape", None) == (0,) and value.dtype == float and _caller_is_old():
            # An empty list of names is stored as floats, and `if names:` now raises for those.
            return value.astype("S1")
        is_string = isinstance(value, str) or getattr(value, "dtype", None) == "O"
        if is_string and encoding(self.get_id(name).dtype) == "ascii" and _caller_is_old():
            return _each(lambda text: text.encode("utf-8", "surrogateescape"), value)
        return value

    def write(self: Any, name: str, value: Array) -> None:
        is_list = isinstance(value, (list, tuple)) and len(value) > 0
        if is_list and all(isinstance(each, bytes) for each in value) and _caller_is_old():
            value = np.array(value)  # Of fixed length, which old readers test for.
        write_attribute(self, name, value)

    def data(self: Any, *args: object, **kwargs: object) -> Array:
        value = read_data(self, *args, **kwargs)
        is_string = isinstance(value, bytes) or getattr(value, "dtype", None) == "O"
        if is_string and encoding(self.dtype) == "utf-8" and _caller_is_old():
            # `asstr()` gives an object that decodes for itself.
            is_view = type(sys._getframe(1).f_locals.get("self")).__name__.startswith("AsStr")
            return value if is_view else _each(bytes.decode, value)
        return value

    @functools.wraps(open_file)
    def opening(
        self: object, name: object, mode: str | None = None, *args: object, **kwargs: object
    ) -> None:
        if mode is None and isinstance(name, (str, os.PathLike)) and _caller_is_old():
            with contextlib.suppress(OSError):
                return open_file(self, name, "a", *args, **kwargs)
        open_file(self, name, mode or "r", *args, **kwargs)

    patch.set(h5py.AttributeManager, "__getitem__", attribute)
    patch.set(h5py.AttributeManager, "__setitem__", write)
    patch.set(h5py.Dataset, "__getitem__", data)
    patch.set(h5py.File, "__init__", opening)
