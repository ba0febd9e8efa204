"""Reads a marshalled code object of any Python 3 as plain data. `marshal` can crash on one."""

from __future__ import annotations

import io
import struct
from typing import Any, NamedTuple

_SINGLETONS = {"N": None, "T": True, "F": False, ".": Ellipsis}
_NUMBERS = {"i": "<i", "g": "<d"}
_IS_REFERRED_TO = 0x80
UP_TO_3_7, UP_TO_3_10, LATER = "3.7 or earlier", "3.8 to 3.10", "3.11 or later"


class Code(NamedTuple):
    """The fields after `names` are filled in only up to Python 3.7."""

    python: str
    instructions: bytes
    constants: tuple[Any, ...]
    names: tuple[str, ...]
    variables: tuple[str, ...] = ()
    free_variables: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    name: str = ""
    positional: int = 0
    keyword_only: int = 0
    flags: int = 0


def read(data: bytes) -> Code:
    """Raises ValueError for anything but a code object of Python 3."""
    try:
        found = _Reader(data).value()
    except (struct.error, IndexError, RecursionError, TypeError) as error:
        raise ValueError("it is cut short or damaged") from error
    if not isinstance(found, Code):
        raise ValueError("it is not a function")
    return found


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._file = data, io.BytesIO(data)
        self._seen: list[Any] = []

    def _number(self, layout: str = "<i") -> Any:
        return struct.unpack(layout, self._file.read(struct.calcsize(layout)))[0]

    def value(self) -> Any:
        mark = self._number("B")
        slot = len(self._seen)
        if mark & _IS_REFERRED_TO:
            self._seen.append(None)
        found = self._of_kind(chr(mark & ~_IS_REFERRED_TO))
        if mark & _IS_REFERRED_TO:
            self._seen[slot] = found
        return found

    def _of_kind(self, kind: str) -> Any:
        if kind in _SINGLETONS:
            return _SINGLETONS[kind]
        if kind in _NUMBERS:
            return self._number(_NUMBERS[kind])
        if kind == "y":
            return complex(self._number("<d"), self._number("<d"))
        if kind == "c":
            return self._code()
        if kind == ":":
            return slice(self.value(), self.value(), self.value())
        size = self._number("B" if kind in "zZ)" else "<i")
        if kind == "r":
            return self._seen[size]
        if kind == "l":
            total = sum(self._number("<H") << 15 * at for at in range(abs(size)))
            return -total if size < 0 else total
        if kind in "()>":
            return (frozenset if kind == ">" else tuple)([self.value() for _ in range(size)])
        if kind in "sutaAzZ":
            raw = self._file.read(size)
            return raw if kind == "s" else raw.decode("utf-8", "surrogatepass")
        raise ValueError("it is damaged")

    def _code(self) -> Code:
        # Small numbers come first, and each release has its count of them. The instructions follow.
        start = self._file.tell()
        if self._data[start + 16] == ord("s") and any(self._data[start + 17 : start + 19]):
            raise ValueError("it was saved by Python 2")
        after_five = self._data[start + 20] & ~_IS_REFERRED_TO
        numbers = [self._number() for _ in range(5 if after_five in b"sr" else 6)]
        instructions, constants, names, variables, free, cells = (self.value() for _ in range(6))
        if isinstance(free, bytes):
            _ = self.value(), self.value(), self._number(), self.value(), self.value()
            return Code(LATER, instructions, constants, names)
        _, name, _, _ = self.value(), self.value(), self._number(), self.value()
        if len(numbers) == 6:
            return Code(UP_TO_3_10, instructions, constants, names)
        return Code(
            UP_TO_3_7, instructions, constants, names, variables, free, cells, name,
            positional=numbers[0], keyword_only=numbers[1], flags=numbers[4],
        )  # fmt: skip
