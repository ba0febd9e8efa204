"""`pickle` and `cPickle`, for files that Python 2 wrote and for the program's own."""

from __future__ import annotations

import functools
import io
import pickle
from typing import IO, Any

from tfcompat.libraries.pickle import find_as_the_program
from tfcompat.python2.runtime import text

HIGHEST_PROTOCOL = 2
_AS_STR: dict[str, Any] = {"encoding": "ascii", "errors": "surrogateescape"}
# These are given raw bytes, which the quick reader would have made a string.
_NEED_BYTES = {
    *(("numpy.core.multiarray", name) for name in ("_reconstruct", "scalar")),
    *(("datetime", name) for name in ("date", "datetime", "time")),
}
_PLAIN_READER: Any = vars(pickle)["_Unpickler"]


class _NeedsBytesError(Exception):
    pass


class _QuickReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        if (module, name) in _NEED_BYTES:
            raise _NeedsBytesError
        return find_as_the_program(super().find_class, module, name)


def _raw(value: object) -> object:
    return text.to_bytes(value) if isinstance(value, str) else value


class _Reader(_PLAIN_READER):
    dispatch = dict(_PLAIN_READER.dispatch)

    def find_class(self, module: str, name: str) -> object:
        return find_as_the_program(super().find_class, module, name)

    def _build(self) -> None:
        state, made = self.stack[-1], self.stack[-2]
        if any(each.__name__ == "ndarray" for each in type(made).__mro__):
            self.stack[-1] = tuple(map(_raw, state))
        self.load_build()

    def _reduce(self) -> None:
        function, args = self.stack[-2:]
        is_a_time = getattr(function, "__module__", "") == "datetime"
        if is_a_time or getattr(function, "__name__", "") == "scalar":
            self.stack[-1] = tuple(map(_raw, args))
        self.load_reduce()

    dispatch[pickle.BUILD[0]], dispatch[pickle.REDUCE[0]] = _build, _reduce


def load(file: IO[bytes], **ignored: object) -> object:
    if getattr(file, "seekable", lambda: False)():
        start = file.tell()
        try:
            return _QuickReader(file, **_AS_STR).load()
        except _NeedsBytesError:
            file.seek(start)
    return _Reader(file, **_AS_STR).load()


def loads(data: Any, **ignored: object) -> object:
    return load(io.BytesIO(_raw(data)))  # type: ignore[arg-type]


class Unpickler:
    def __init__(self, file: IO[bytes]) -> None:
        self.load = functools.partial(load, file)


def _protocol(protocol: int | None) -> int:
    return HIGHEST_PROTOCOL if protocol is not None and protocol < 0 else protocol or 0


class Pickler(pickle.Pickler):
    def __init__(self, file: IO[bytes], protocol: int | None = None) -> None:
        super().__init__(file, _protocol(protocol))


def dump(obj: object, file: IO[bytes], protocol: int | None = None) -> None:
    pickle.dump(obj, file, _protocol(protocol))


def dumps(obj: object, protocol: int | None = None) -> bytes:
    return pickle.dumps(obj, _protocol(protocol))
