"""Carries plain values and arrays between two versions of Python and NumPy."""

from __future__ import annotations

import marshal
import struct

import numpy as np

from .types import Structure

_ARRAY = "\0array"
_SIZE = struct.Struct("<Q")
_PIECE = 2**30  # marshal's strings end at 2 GB.


class Wire:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = open(incoming, "rb"), open(outgoing, "wb")

    def send(self, message: Structure) -> None:
        data = marshal.dumps(_plain(message), 2)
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
            return _ARRAY, "O", array.shape, _plain(array.ravel().tolist())
        if array.dtype.kind == "V":  # The quantized types, and bfloat16.
            array = array.astype(array.dtype[0] if array.dtype.names else np.float32)
        data = array.tobytes()
        pieces = [data[at : at + _PIECE] for at in range(0, len(data), _PIECE)]
        return _ARRAY, array.dtype.str, array.shape, pieces
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return tuple(map(_plain, value))
    return value


def _restored(value: Structure) -> Structure:
    if isinstance(value, dict):
        return {key: _restored(each) for key, each in value.items()}
    if not isinstance(value, tuple):
        return value
    if value[:1] != (_ARRAY,):
        return tuple(map(_restored, value))
    _, dtype, shape, data = value
    if dtype == "O":
        return np.array(data, object).reshape(shape)
    return (
        np.frombuffer(bytearray().join(data), dtype).reshape(shape)
        if data
        else np.zeros(shape, dtype)
    )
