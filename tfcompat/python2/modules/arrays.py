"""NumPy: arrays of strings, division, and files."""

from __future__ import annotations

import os
from typing import Any, Iterator

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.python2.runtime import arithmetic, files, text
from tfcompat.python2.runtime import incoming as values
from tfcompat.python2.runtime.outgoing import with_strings
from tfcompat.types import Array

_NUMERIC = (np.ndarray, np.generic, int, float, list, tuple)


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
    return array.view(np.ndarray) if type(array) is Strings else array


def _raw(value: object) -> Any:
    raw = with_strings(text.to_bytes, value)
    return raw.astype("S") if isinstance(value, np.ndarray) and value.dtype.kind == "U" else raw


class Strings(np.ndarray):  # type: ignore[type-arg, unused-ignore]
    """An array of fixed-width bytes, which takes and gives Python 2's `str`."""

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
    """Empty unless NumPy would do the arithmetic. pandas, for one, divided truly."""
    if not (isinstance(left, _NUMERIC) and isinstance(right, _NUMERIC)):
        return []
    return [np.asarray(each).dtype for each in (left, right)]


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


def read_text(real: Function, fname: Any, *args: object, **kwargs: object) -> Array:
    """Without an encoding, each byte comes back as it is."""
    if kwargs.get("encoding"):
        return real(fname, *args, **kwargs)
    if not isinstance(fname, (str, os.PathLike)):
        fname = (text.to_bytes(each).decode("latin-1") for each in values.each(fname))
    return _latin_1_as_str(real(fname, *args, **{**kwargs, "encoding": "latin-1"}))


def _latin_1_as_str(found: Any) -> Any:
    if not isinstance(found, np.ndarray):
        return [_latin_1_as_str(each) for each in found]
    for name in found.dtype.names or ():
        found[name] = _latin_1_as_str(found[name])
    if found.dtype.kind not in "OU":
        return found
    changed = with_strings(lambda each: text.from_bytes(each.encode("latin-1")), found)
    return changed.astype(found.dtype)


def savetxt(real: Function, fname: Any, *args: object, **kwargs: object) -> None:
    if not isinstance(fname, str) or fname.endswith((".gz", ".bz2")):
        real(fname, *args, **kwargs)
        return
    with files.open_file(fname, "w") as file:
        real(file, *args, **kwargs)


def load(real: Function, file: object, *args: object, **kwargs: object) -> object:
    """A pickle's strings are read as bytes, which then become `str` like any others."""
    found = real(file, *args, **{**kwargs, "encoding": "bytes"})
    if isinstance(found, np.ndarray):
        return mapped(values.fetched, found) if found.dtype.kind == "O" else found
    return values.fetched(found)
