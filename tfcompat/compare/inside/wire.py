"""Carries plain values and arrays between two versions of Python and NumPy.

A string is text, unless it is in an array.
"""

from __future__ import annotations

import marshal
import os
import struct

import numpy as np

from . import strings
from .types import Structure

_ARRAY = strings.as_text("\0array")
_SIZE = struct.Struct("<Q")
_FORMAT = 0  # In the later ones, Python 2 writes what Python 3 cannot read.
_PIECE = 2**30  # marshal's strings end at 2 GB.


class Wire:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")

    def send(self, message: Structure) -> None:
        data = marshal.dumps(_plain(message), _FORMAT)
        self._outgoing.write(_SIZE.pack(len(data)))
        self._outgoing.write(data)
        self._outgoing.flush()

    def receive(self) -> Structure:
        head = self._incoming.read(_SIZE.size)
        if len(head) < _SIZE.size:
            raise EOFError
        return _restored(marshal.loads(self._incoming.read(*_SIZE.unpack(head))))


def _plain(value: Structure) -> Structure:
    if isinstance(value, (np.ndarray, np.generic)):
        array = np.asarray(value)
        if array.dtype.hasobject:
            return _ARRAY, None, array.shape, tuple(map(_element, array.ravel().tolist()))
        if array.dtype.kind == "V":  # The quantized types, and bfloat16.
            array = array.astype(array.dtype[0] if array.dtype.names else np.float32)
        data = array.tobytes()
        pieces = [data[at : at + _PIECE] for at in range(0, len(data), _PIECE)]
        return _ARRAY, _plain(array.dtype.str), array.shape, pieces
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return tuple(map(_plain, value))
    return strings.as_text(value)


def _element(value: Structure) -> Structure:
    value = value.item() if isinstance(value, np.generic) else value
    return strings.as_bytes(value) if isinstance(value, strings.TYPES) else _plain(value)


def _restored(value: Structure) -> Structure:
    if isinstance(value, dict):
        return {_restored(key): _restored(each) for key, each in value.items()}
    if not isinstance(value, tuple):
        return strings.native(value)
    if value[:1] != (_ARRAY,):
        return tuple(map(_restored, value))
    _, dtype, shape, data = value
    dtype = strings.native(dtype)
    if dtype is None:
        return np.array(data, object).reshape(shape)
    return (
        np.frombuffer(bytearray().join(data), dtype).reshape(shape)
        if data
        else np.zeros(shape, dtype)
    )
