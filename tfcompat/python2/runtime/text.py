"""Python 2's `str` and `unicode`, both held in Python 3's `str`.

A `unicode` is itself. A `str` has one character for each byte, and a byte from 0x80 up is the
surrogate that `surrogateescape` makes of it. So lengths, slices, order and equality are Python 2's,
and such a string is still a valid path. A string of ASCII alone counts as both types.
"""

from __future__ import annotations

import codecs
import re
from typing import Any

_HIGH_BYTE = re.compile("[\udc80-\udcff]")
_FIRST_ESCAPE = 0xDC00
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# The codecs that gave a `str` for a `str`, by the start of their names.
_BYTE_CODECS = ("base64", "bz2", "hex", "quopri", "uu", "zip", "zlib")
_CHARACTERS: Any = str(bytes(range(256)), "ascii", "surrogateescape")
_LONG, _LONGEST_KEPT = 256, 2**24
_NO_PAIR = "", b""


class _Latest:
    """An image or a record that has just been read usually goes straight on to a library."""

    pair = _NO_PAIR


class _Default:
    encoding = "ascii"


def get_default_encoding() -> str:
    return _Default.encoding


def set_default_encoding(name: str) -> None:
    codecs.lookup(name)
    _Default.encoding = name


def from_bytes(data: Any) -> str:
    if len(data) < _LONG or type(data) is not bytes:
        return str(data, "ascii", "surrogateescape")
    text = codecs.charmap_decode(data, "strict", _CHARACTERS)[0]
    _Latest.pair = (text, data) if len(data) <= _LONGEST_KEPT else _NO_PAIR
    return text


def to_bytes(text: str) -> bytes:
    """A `unicode` becomes UTF-8."""
    latest = _Latest.pair
    return latest[1] if text is latest[0] else str.encode(text, "utf-8", "surrogateescape")


def is_bytes(text: str) -> bool:
    """Whether it can only be a `str`."""
    return not text.isascii() and _HIGH_BYTE.search(text) is not None


def is_unicode(text: str) -> bool:
    """Whether it can only be a `unicode`."""
    return not text.isascii() and _HIGH_BYTE.search(text) is None


def as_str(text: str) -> str:
    """For what Python 3 has decoded from UTF-8, and Python 2 left as it was."""
    return text if text.isascii() else from_bytes(to_bytes(text))


def as_unicode(text: str) -> str:
    """For a library that decoded a `str` as UTF-8."""
    return to_bytes(text).decode() if is_bytes(text) else text


def by_default(text: str) -> str:
    """What a `str` became where a `unicode` was needed."""
    return to_bytes(text).decode(_Default.encoding) if is_bytes(text) else text


def encode(text: Any, encoding: str | None = None, errors: str = "strict") -> str:
    name = (encoding or _Default.encoding).lower().replace("-", "_")
    if name == "string_escape":
        return from_bytes(codecs.escape_encode(to_bytes(text))[0])
    if name.startswith(_BYTE_CODECS):
        return from_bytes(codecs.encode(to_bytes(text), name))  # type: ignore[call-overload]
    if name in ("rot13", "rot_13"):
        return codecs.encode(text, "rot13")
    return from_bytes(str.encode(by_default(text), name, errors))


def decode(text: Any, encoding: str | None = None, errors: str = "strict") -> str:
    name = (encoding or _Default.encoding).lower().replace("-", "_")
    if name in ("rot13", "rot_13"):
        return codecs.decode(text, "rot13")
    data = to_bytes(text) if isinstance(text, str) else bytes(text)
    if name == "string_escape":
        return from_bytes(codecs.escape_decode(data)[0])
    if name.startswith(_BYTE_CODECS):
        return from_bytes(codecs.decode(data, name))
    return data.decode(name, errors)


def code_of(character: Any) -> int:
    code = ord(character)
    return code - _FIRST_ESCAPE if 0xDC80 <= code <= 0xDCFF else code


def character_of(code: int) -> str:
    return from_bytes(bytes([code]))


def splitlines(text: str, keepends: bool = False) -> list[str]:
    """A form feed, for one, ended a line only in a `unicode`."""
    if is_unicode(text):
        return str.splitlines(text, keepends)
    lines = _LINE.findall(text)
    return lines if keepends else [each.rstrip("\r\n") for each in lines]


def maketrans(old: str, new: str) -> str:
    return from_bytes(bytes.maketrans(to_bytes(old), to_bytes(new)))


def translate(text: str, table: Any, deletechars: str = "") -> str:
    if table is not None and not isinstance(table, str):
        return str.translate(text, table)
    raw = None if table is None else to_bytes(table)
    return from_bytes(to_bytes(text).translate(raw, to_bytes(deletechars)))
