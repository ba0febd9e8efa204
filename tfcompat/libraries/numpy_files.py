"""`np.load` of pickled data, which NumPy has refused since 1.16.3 because a pickle can run code.

We read only arrays, numbers, text and containers. NumPy's own classes trust the state that a pickle
gives them, so the file never gets hold of one: it describes arrays, and we build them afterwards.
"""

from __future__ import annotations

import builtins
import collections
import os
import pickle
from contextlib import ExitStack
from typing import IO, Any, Sequence

import numpy as np
from numpy.lib import format as npy

from tfcompat.core.patching import Function
from tfcompat.types import Array, DType

_REFUSAL = "allow_pickle"
_PLAIN = {
    **{
        (module, name): getattr(builtins, name)
        for module in ("builtins", "__builtin__")
        for name in "bool complex dict float frozenset int list set slice tuple".split()
    },
    ("collections", "Counter"): collections.Counter,
    ("collections", "OrderedDict"): collections.OrderedDict,
    ("collections", "defaultdict"): collections.defaultdict,
    ("collections", "deque"): collections.deque,
    # How the older protocols write bytes.
    ("_codecs", "encode"): lambda text, encoding: text.encode("latin-1"),
    ("builtins", "bytes"): lambda: b"",
    ("__builtin__", "bytes"): lambda: b"",
}
_SIMPLE = frozenset([bool, bytes, complex, float, int, str, type(None)])


def load(real: Function, file: Any, *args: Any, **kwargs: Any) -> object:
    if len(args) > 1 or _REFUSAL in kwargs:
        return real(file, *args, **kwargs)
    encoding = kwargs.get("encoding", "ASCII")
    start = file.tell() if hasattr(file, "read") else 0
    try:
        loaded = real(file, *args, **kwargs)
    except ValueError as error:
        if _REFUSAL not in str(error):
            raise
    else:
        if isinstance(loaded, np.lib.npyio.NpzFile):
            loaded.__class__ = _Archive
        return loaded
    with ExitStack() as stack:
        stream = file if hasattr(file, "read") else stack.enter_context(open(os.fspath(file), "rb"))
        stream.seek(start)
        return _read(stream, encoding)


class _Archive(np.lib.npyio.NpzFile):  # type: ignore[type-arg, unused-ignore]
    def __getitem__(self, key: str) -> Array:
        try:
            return super().__getitem__(key)
        except ValueError as error:
            if _REFUSAL not in str(error):
                raise
        archive: Any = self
        with archive.zip.open(key if key in archive.zip.namelist() else f"{key}.npy") as member:
            return _read(member, archive.pickle_kwargs["encoding"])


def _read(stream: IO[bytes], encoding: str) -> object:
    start = stream.tell()
    if stream.read(len(npy.MAGIC_PREFIX)) == npy.MAGIC_PREFIX:
        major = stream.read(2)[0]
        stream.read(int.from_bytes(stream.read(2 if major == 1 else 4), "little"))
    else:
        stream.seek(start)
    return _built(_Unpickler(stream, encoding=encoding).load(), {})


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        found = _NUMPY.get(name) if module.partition(".")[0] == "numpy" else None
        found = found or _PLAIN.get((module, name))
        if found is None:
            raise ValueError(
                f"This file holds a {module}.{name}, and loading that could run any code. "
                "If you trust the file, pass allow_pickle=True to np.load."
            )
        return found


class _Described:
    """A dtype or an array, as the pickle describes it."""

    __slots__ = ("arguments", "state")

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments
        self.state: Sequence[Any] = ()

    def __setstate__(self, state: Any) -> None:
        self.state = state


def _dtype(described: _Described) -> DType:
    _, order, subarray, names, fields, size, *rest = described.state
    if subarray is not None:
        return np.dtype((_dtype(subarray[0]), subarray[1]))
    if names is not None:
        formats = [_dtype(fields[name][0]) for name in names]
        offsets = [fields[name][1] for name in names]
        layout = {"names": list(map(_text, names)), "formats": formats, "offsets": offsets}
        return np.dtype({**layout, "itemsize": size})
    code = _text(described.arguments[0])
    if code[0] in "mM":
        unit, count = rest[2][1][:2]
        code += f"[{count}{_text(unit)}]"
    return np.dtype("O" if code[0] == "O" else _text(order) + code)


def _text(value: bytes | str) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else value


def _from_bytes(data: Any, dtype: DType, shape: tuple[int, ...], order: Any = "C") -> Array:
    if not dtype.itemsize:
        return np.zeros(shape, dtype)
    raw = data.encode("latin-1") if isinstance(data, str) else data
    return np.frombuffer(raw, dtype).reshape(shape, order=order).copy(order)


def _array(described: _Described, done: dict[int, Any]) -> Array:
    *_, shape, described_type, is_fortran, data = described.state
    dtype = _dtype(described_type)
    if not dtype.hasobject:
        return _from_bytes(data, dtype, shape, "F" if is_fortran else "C")
    if len(data) != np.prod(shape):
        raise ValueError(f"This file is damaged: it has {len(data)} elements for shape {shape}.")
    flat = np.empty(len(data), dtype)
    array = done[id(described)] = flat.reshape(shape)
    for at, each in enumerate(data):
        flat[at] = _built(each, done)
    return array


def _built(value: Any, done: dict[int, Any]) -> Any:
    """`value` with real arrays in it. What occurs twice is built once."""
    kind = type(value)
    if kind in _SIMPLE:
        return value
    if id(value) in done:
        return done[id(value)]
    result = done[id(value)] = value
    if kind is _Described:
        result = _array(value, done) if value.arguments == () else _dtype(value)
    elif kind in (list, collections.deque):
        members = [_built(each, done) for each in value]
        value.clear()
        value.extend(members)
    elif kind in (tuple, set, frozenset):
        result = kind(_built(each, done) for each in value)
    elif isinstance(value, dict):
        for key in value:
            value[key] = _built(value[key], done)
    done[id(value)] = result
    # The original has to stay alive, or another object could get its id.
    done[-id(value)] = value
    return result


_NUMPY: dict[str, object] = {
    "ndarray": object(),
    "dtype": lambda code, *_: _Described(code),
    "_reconstruct": lambda *_: _Described(),
    "scalar": lambda dtype, data: _from_bytes(data, _dtype(dtype), ())[()],
    "_frombuffer": lambda data, dtype, shape, order: _from_bytes(data, _dtype(dtype), shape, order),
}
