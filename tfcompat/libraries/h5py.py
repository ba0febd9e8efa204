"""h5py, PyYAML and pickle, with the defaults, string types and names that old code expects."""

from __future__ import annotations

import contextlib
import functools
import io
import os
import sys
import traceback
from typing import Any

from tfcompat.libraries import callers

_IN_BETWEEN = ("h5py", "collections.abc", "_collections_abc", "tfcompat.libraries")


def _caller_is_old() -> bool:
    for frame, _ in traceback.walk_stack(sys._getframe(1)):
        if not str(frame.f_globals.get("__name__")).startswith(_IN_BETWEEN):
            return callers.is_old(frame.f_globals)
    return False


def _each(function: Any, strings: Any) -> Any:
    import numpy as np

    return (
        np.frompyfunc(function, 1, 1)(strings) if hasattr(strings, "shape") else function(strings)
    )


def repair_h5py(h5py: Any) -> None:
    """h5py 2 gave back bytes for bytes and text for text, and opened files for writing."""
    if int(h5py.__version__.partition(".")[0]) < 3:
        return
    read_attribute, read_data = h5py.AttributeManager.__getitem__, h5py.Dataset.__getitem__
    write_attribute, open_file = h5py.AttributeManager.__setitem__, h5py.File.__init__

    def encoding(dtype: Any) -> str | None:
        kind = h5py.check_string_dtype(dtype)
        return kind.encoding if kind and kind.length is None else None

    def attribute(self: Any, name: str) -> Any:
        value = read_attribute(self, name)
        if getattr(value, "shape", None) == (0,) and value.dtype == float and _caller_is_old():
            # An empty list of names is stored as floats, and `if names:` now raises for those.
            return value.astype("S1")
        is_string = isinstance(value, str) or getattr(value, "dtype", None) == "O"
        if is_string and encoding(self.get_id(name).dtype) == "ascii" and _caller_is_old():
            return _each(lambda text: text.encode("utf-8", "surrogateescape"), value)
        return value

    def write(self: Any, name: str, value: Any) -> None:
        is_list = isinstance(value, (list, tuple)) and len(value) > 0
        if is_list and all(isinstance(each, bytes) for each in value) and _caller_is_old():
            value = sys.modules["numpy"].array(
                value
            )  # Of fixed length, which old readers test for.
        write_attribute(self, name, value)

    def data(self: Any, *args: Any, **kwargs: Any) -> Any:
        value = read_data(self, *args, **kwargs)
        is_string = isinstance(value, bytes) or getattr(value, "dtype", None) == "O"
        if is_string and encoding(self.dtype) == "utf-8" and _caller_is_old():
            # `asstr()` gives an object that decodes for itself.
            is_view = type(sys._getframe(1).f_locals.get("self")).__name__.startswith("AsStr")
            return value if is_view else _each(bytes.decode, value)
        return value

    @functools.wraps(open_file)
    def opening(self: Any, name: Any, mode: str | None = None, *args: Any, **kwargs: Any) -> None:
        if mode is None and isinstance(name, (str, os.PathLike)) and _caller_is_old():
            with contextlib.suppress(OSError):
                return open_file(self, name, "a", *args, **kwargs)
        open_file(self, name, mode or "r", *args, **kwargs)

    h5py.AttributeManager.__getitem__, h5py.Dataset.__getitem__ = attribute, data
    h5py.AttributeManager.__setitem__, h5py.File.__init__ = write, opening


def repair_yaml(yaml: Any) -> None:
    """`Loader` is now required. The one that we choose builds no arbitrary objects."""
    if int(yaml.__version__.partition(".")[0]) < 6:
        return

    def with_a_default(load: Any) -> Any:
        @functools.wraps(load)
        def loading(stream: Any, *args: Any, **kwargs: Any) -> Any:
            if not args and not kwargs and _caller_is_old():
                return load(stream, yaml.FullLoader)
            return load(stream, *args, **kwargs)

        return loading

    yaml.load, yaml.load_all = with_a_default(yaml.load), with_a_default(yaml.load_all)


def repair_pickle(pickle: Any) -> None:
    """Pickles name TensorFlow's private modules, and pickle looks past the view for those."""

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if not module.startswith(("tensorflow.", "tensorflow_estimator.")):
                return super().find_class(module, name)
            parts = name.split(".")
            found = __import__(module, {"__name__": "__main__"}, None, parts[:1])
            return functools.reduce(getattr, parts, found)

    def through_the_view(read: Any, as_file: Any) -> Any:
        @functools.wraps(read)
        def reading(*args: Any, **options: Any) -> Any:
            if len(args) == 1 and callers.is_old(sys._getframe(1).f_globals):
                return Unpickler(as_file(args[0]), **options).load()
            return read(*args, **options)

        reading.__module__ = "pickle"
        return reading

    pickle.load = through_the_view(pickle.load, lambda file: file)
    pickle.loads = through_the_view(pickle.loads, io.BytesIO)
