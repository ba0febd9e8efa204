"""NumPy: arrays of strings, division, and files."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Any, Iterator

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.python2.runtime import arithmetic, builtins, files, text
from tfcompat.python2.runtime import incoming as values
from tfcompat.python2.runtime.outgoing import with_strings
from tfcompat.types import Array

_NUMERIC = (np.ndarray, np.generic, int, float, list, tuple)
# These need the array itself, and not a copy of another type.
_NEED_BYTES = frozenset(
    "copyto decode fill_diagonal place put putmask save savez savez_compressed".split()
)


def mapped(change: Function, array: Array) -> Array:
    """An array of objects, whatever they are."""
    made = np.empty(array.size, object)
    for at, each in enumerate(np.asarray(array).ravel().tolist()):
        made[at] = change(each)
    return made.reshape(array.shape)


def incoming(array: Array) -> Array:
    kind = array.dtype.kind
    if kind == "O":
        is_plain = type(array) is np.ndarray
        return mapped(values.fetched, array) if is_plain and values.holds_bytes(array) else array
    if kind == "S":
        return array.view(Strings) if type(array) is np.ndarray else array
    if array.dtype.type is np.void and type(array) is np.ndarray:
        has_bytes = any(array.dtype[name].kind == "S" for name in array.dtype.names or ())
        return array.view((Record, array.dtype)) if has_bytes else array
    return array.view(np.ndarray) if type(array) is Strings else array


def _raw(value: object) -> Any:
    raw = with_strings(text.to_bytes, value)
    return raw.astype("S") if isinstance(value, np.ndarray) and value.dtype.kind == "U" else raw


def as_bytes(data: Any) -> object:
    """Strings as NumPy would have held them. Anything else stays as it is."""
    first = data
    while isinstance(first, (list, tuple)) and first:
        first = first[0]
    if not isinstance(first, str) and getattr(getattr(first, "dtype", None), "kind", "") != "U":
        return data
    return np.array(_raw(data)) if isinstance(data, (list, tuple)) else _raw(data)


def _widened(value: Any) -> Any:
    """Arrays of bytes become arrays of `str`, which is what a program's own strings make."""
    if type(value) in (list, tuple):
        return type(value)(map(_widened, value))
    if not isinstance(value, np.ndarray) or value.dtype.kind != "S":
        return value
    return mapped(text.from_bytes, value).astype(f"U{value.itemsize}")


def _has_text(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return any(map(_has_text, value))
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind in "OU")


class Record(np.void):  # type: ignore[misc, unused-ignore]
    """A row with a field of bytes, which a program may unpack."""

    def __iter__(self) -> Iterator[Any]:
        return (values.value(self[name]) for name in self.dtype.names or ())


class Strings(np.ndarray):  # type: ignore[type-arg, unused-ignore]
    """An array of fixed-width bytes, which takes and gives Python 2's `str`."""

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if func.__name__ not in _NEED_BYTES and _has_text(args):
            return func(*_widened(args), **kwargs)
        return super().__array_function__(func, types, args, kwargs)

    def __eq__(self, other: object) -> Any:
        return np.asarray(self) == _raw(other)

    def __ne__(self, other: object) -> Any:
        return np.asarray(self) != _raw(other)

    def __contains__(self, item: object) -> bool:
        return bool(np.any(self == item))

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, _raw(value))

    def __iter__(self) -> Iterator[Any]:
        return map(values.value, np.asarray(self))

    def __str__(self) -> str:
        return np.array2string(np.asarray(self), formatter={"numpystr": _without_a_prefix})

    def __repr__(self) -> str:
        with np.printoptions(formatter={"numpystr": _without_a_prefix}):
            return repr(np.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)


def _without_a_prefix(value: bytes) -> str:
    return repr(bytes(value))[1:]


def _kinds(left: object, right: object) -> list[np.dtype[Any]]:
    """Empty unless NumPy would do the arithmetic. A series, for one, divided truly."""
    if not (_is_numeric(left) and _is_numeric(right)):
        return []
    return [np.asarray(each).dtype for each in (left, right)]


def _is_numeric(value: object) -> bool:
    return isinstance(value, (*_NUMERIC, getattr(sys.modules.get("pandas"), "Index", ())))


def are_whole(left: object, right: object) -> bool:
    kinds = {each.kind for each in _kinds(left, right)}
    is_whole = bool(kinds) and kinds <= set("biu")
    return is_whole and (
        kinds != {"i", "u"} or np.result_type(*map(_weak, (left, right))).kind != "f"
    )


def _weak(value: Any) -> Any:
    return value if isinstance(value, int) else np.asarray(value)


def holds_objects(left: Array, right: Array) -> bool:
    is_held = any(type(each) is np.ndarray and each.dtype.hasobject for each in (left, right))
    return is_held and bool(_kinds(left, right))


def each_pair(function: Function, left: object, right: object) -> Array:
    return np.frompyfunc(function, 2, 1)(left, right)


def divide(real: Function, x1: object, x2: object, *args: object, **kwargs: object) -> Array:
    if holds_objects(x1, x2) and not args and not kwargs:
        return each_pair(arithmetic.div, x1, x2)
    is_whole = are_whole(x1, x2) and np.dtype(kwargs.get("dtype") or int).kind != "f"
    return (np.floor_divide if is_whole else real)(x1, x2, *args, **kwargs)


def frombuffer(real: Function, buffer: Any, *args: object, **kwargs: object) -> Array:
    return real(text.to_bytes(buffer) if isinstance(buffer, str) else buffer, *args, **kwargs)


def fromstring(real: Function, string: Any, *args: object, **kwargs: object) -> Array:
    if kwargs.get("sep") or args[2:]:
        return real(string, *args, **kwargs)
    return frombuffer(real, string, *args, **kwargs)


def made_of_bytes(real: Any, *args: Any, **kwargs: Any) -> Array:
    """For a call that asks for a type of bytes, or that lays an array over them."""
    if real is np.ndarray:
        kwargs.update(zip(("shape", "dtype", "buffer", "offset", "strides", "order"), args))
        return real(**{**kwargs, "buffer": _raw(kwargs.get("buffer"))})
    owner = getattr(real, "__self__", None)
    is_a_method = isinstance(owner, np.ndarray)
    at = 0 if is_a_method else 1
    args = (*args[:at], *map(_spelled, args[at:]))
    kwargs = {name: _spelled(each) for name, each in kwargs.items()}
    with contextlib.suppress(UnicodeEncodeError):
        return real(*args, **kwargs)
    if is_a_method:
        return _raw(owner).astype(*args, **kwargs)
    return real(_raw(args[0]), *args[1:], **kwargs)


def _spelled(dtype: object) -> Any:
    return "S" if isinstance(dtype, str) and dtype == "string" else dtype


def read_text(real: Function, fname: Any, *args: object, **kwargs: object) -> Array:
    """Without an encoding, each byte comes back as it is."""
    if kwargs.get("encoding"):
        return real(fname, *args, **kwargs)
    if args or "dtype" in kwargs:
        args = (_wide_type(args[0] if args else kwargs.pop("dtype")), *args[1:])
    kwargs["encoding"] = "utf-8"  # Then NumPy leaves the lines as they are.
    if not isinstance(fname, (str, os.PathLike)):
        return real(values.each(fname), *args, **kwargs)
    source: Any = vars(np.lib.npyio)["DataSource"]()
    with source.open(os.fspath(fname), "rt", encoding="latin-1") as file:
        return real((text.from_bytes(each.encode("latin-1")) for each in file), *args, **kwargs)


def _wide_type(dtype: Any) -> object:
    if isinstance(dtype, dict):
        return {**dtype, "formats": _wide_type(dtype["formats"])}
    if isinstance(dtype, (list, tuple)) and dtype and isinstance(dtype[0], tuple):
        return [(name, _wide_type(kind), *shape) for name, kind, *shape in dtype]
    if isinstance(dtype, (list, tuple)):
        return type(dtype)(map(_wide_type, dtype))
    if dtype is None:
        return None
    kind = np.dtype(_spelled(dtype))
    if kind.names:
        return _wide_type(kind.descr)
    return f"U{kind.itemsize or ''}" if kind.kind == "S" else dtype


def savetxt(real: Function, fname: Any, X: Array, *args: object, **kwargs: object) -> None:
    if not isinstance(fname, str) or fname.endswith((".gz", ".bz2")):
        real(fname, _widened(X), *args, **kwargs)
        return
    with files.open_file(fname, "w") as file:
        real(file, _widened(X), *args, **kwargs)


def load(real: Function, file: object, *args: object, **kwargs: object) -> object:
    """A pickle's strings are read as bytes, which then become `str` like any others."""
    found = real(file, *args, **{**kwargs, "encoding": "bytes"})
    if isinstance(found, np.ndarray):
        return mapped(values.fetched, found) if found.dtype.kind == "O" else found
    return values.fetched(found)


def special_dtype(real: Function, **kinds: Any) -> object:
    """For h5py, to which `str` now means text."""
    if any(kinds.get("vlen") is each for each in (str, builtins.Unicode)):
        kinds["vlen"] = bytes if kinds["vlen"] is str else str
    return real(**kinds)
