"""Files, which held bytes in either mode.

They are real binary files, so that `pickle`, NumPy and Pillow can read them. They also take
strings, and a loop over one gives strings, which is what `csv` and other readers of text need.
"""

from __future__ import annotations

import io
import operator
from typing import IO, Any, Iterable, Iterator

from tfcompat.core.patching import Function
from tfcompat.python2.runtime import text

_AS_STR = operator.methodcaller("decode", "ascii", "surrogateescape")


class _TakingStrings(io.IOBase):
    softspace = 0
    is_unbuffered = False

    def write(self, data: Any) -> int:
        self.softspace = 0
        count = super().write(text.to_bytes(data) if isinstance(data, str) else data)
        if self.is_unbuffered:
            self.flush()
        return count

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        return map(_AS_STR, iter(self.readline, b""))


class _Reader(_TakingStrings, io.BufferedReader):  # type: ignore[misc]
    pass


class _Writer(_TakingStrings, io.BufferedWriter):  # type: ignore[misc]
    pass


class _Updater(_TakingStrings, io.BufferedRandom):  # type: ignore[misc]
    pass


class BytesIO(_TakingStrings, io.BytesIO):  # type: ignore[misc]
    def __init__(self, initial_bytes: Any = b"") -> None:
        is_text = isinstance(initial_bytes, str)
        super().__init__(text.to_bytes(initial_bytes) if is_text else initial_bytes)

    def reset(self) -> None:
        self.seek(0)


class StringIO(BytesIO):
    """Once it holds a `unicode`, it gives `unicode`."""

    def __init__(self, buf: Any = "") -> None:
        super().__init__(buf)
        self._has_unicode = isinstance(buf, str) and text.is_unicode(buf)

    def write(self, data: Any) -> int:
        self._has_unicode |= isinstance(data, str) and text.is_unicode(data)
        return super().write(data)

    def _given(self, data: bytes) -> Any:
        return data.decode() if self._has_unicode else data

    def getvalue(self) -> Any:
        return self._given(super().getvalue())

    def read(self, size: int | None = -1) -> Any:
        return self._given(super().read(size))

    def readline(self, size: int | None = -1) -> Any:
        return self._given(super().readline(size))

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        return iter(self.readline, "") if self._has_unicode else super().__iter__()


def open_file(name: Any, mode: str = "r", buffering: int = -1) -> IO[Any]:
    if "U" in mode:
        return open(name, encoding="ascii", errors="surrogateescape")
    if mode[:1] not in ("r", "w", "a"):
        raise ValueError(f"mode string must begin with one of 'r', 'w', 'a' or 'U', not {mode!r}")
    kind = _Updater if "+" in mode else _Reader if mode[0] == "r" else _Writer
    file: Any = kind(io.FileIO(name, mode[0] + "+" * ("+" in mode)))
    file.is_unbuffered = buffering in (0, 1)
    return file


class _FileType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, (_Reader, _Writer, _Updater, io.TextIOWrapper))


class File(metaclass=_FileType):
    def __new__(cls, name: Any, mode: str = "r", buffering: int = -1) -> Any:
        return open_file(name, mode, buffering)


def write_bytes(stream: Any, data: Any) -> object:
    """The `write` of a library's binary file."""
    return stream.write(text.to_bytes(data) if isinstance(data, str) else data)


def write_text(stream: Any, data: Any) -> object:
    """The `write` of a library's text file. The standard streams take any byte."""
    if getattr(stream, "softspace", 0):
        stream.softspace = 0
    if not isinstance(data, str):
        data = text.from_bytes(data)
    if not data.isascii() and getattr(stream, "errors", None) != "surrogateescape":
        data = text.as_unicode(data)
    return stream.write(data)


def write_by_mode(stream: Any, data: Any) -> object:
    return (write_bytes if "b" in stream.mode else write_text)(stream, data)


def without_text_mode(
    real: Function, name: object, mode: str = "rb", *args: Any, **kwargs: Any
) -> object:
    return real(name, mode.replace("t", "").replace("U", ""), *args, **kwargs)


class BytesFor:
    """Lets an encoder write its bytes to a standard stream."""

    def __init__(self, stream: io.TextIOBase) -> None:
        self._stream = stream

    def write(self, data: bytes) -> None:
        write_text(self._stream, data)

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)
