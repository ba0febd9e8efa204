"""`re`. Its classes knew only ASCII by default, and an empty match split nothing."""

from __future__ import annotations

import functools
import re
from typing import Any, Iterator

from tfcompat.python2.runtime import text

# Escapes of other letters stood for the letter.
_KNOWN_ESCAPES = "AbBdDsSwWZafnrtvx"
_PIECE = re.compile(r"\\x[89a-fA-F][\da-fA-F]|\\[23][0-7]{2}|\\.|[\x80-\xff\udc80-\udcff]", re.S)
_INLINE_FLAGS = re.compile(r"(?<!\\)\(\?([iLmsux]+)\)")
_GROUP = re.compile(r"\\(?:g<\w+>|.)", re.S)


def _respelled(pattern: str, for_bytes: bool) -> str:
    """A character from 0x80 to 0xff matched both that byte and that code point."""

    def respell(found: re.Match[str]) -> str:
        piece = found[0]
        if len(piece) > 2:
            code = int(piece[2:], 16) if piece[1] == "x" else int(piece[1:], 8)
        elif not piece.isascii():
            code = text.code_of(piece[-1])
        else:
            return piece[1] if piece[1].isalpha() and piece[1] not in _KNOWN_ESCAPES else piece
        return text.character_of(code) if for_bytes and code < 256 else chr(code)

    return _PIECE.sub(respell, pattern)


def compile(pattern: Any, flags: int = 0) -> Any:
    return _compiled(pattern, flags) if isinstance(pattern, str) else pattern


@functools.lru_cache(maxsize=512)
def _compiled(pattern: str, flags: int) -> Any:
    letters = "".join(_INLINE_FLAGS.findall(pattern))
    for letter in letters:
        flags |= getattr(re, letter.upper())
    flags = flags & ~re.LOCALE | (0 if flags & re.UNICODE else re.ASCII)
    plain = _INLINE_FLAGS.sub("", pattern)
    for_bytes, for_unicode = (re.compile(_respelled(plain, each), flags) for each in (True, False))
    may_be_empty = any(not each[0] for each in for_bytes.finditer("aB 1.\n")) or re.search(
        r"\(\?<?[=!]", plain
    )
    if for_bytes is for_unicode and not may_be_empty:
        return for_bytes
    return _Pattern(pattern, for_bytes, for_unicode)


class _Pattern:
    def __init__(self, pattern: str, for_bytes: re.Pattern[str], for_unicode: re.Pattern[str]):
        self.pattern, self._for_bytes, self._for_unicode = pattern, for_bytes, for_unicode

    def _for(self, string: str) -> re.Pattern[str]:
        return self._for_bytes if text.is_bytes(string) else self._for_unicode

    def __getattr__(self, name: str) -> object:
        if name in ("findall", "finditer", "match", "search"):
            return lambda string, *ends: getattr(self._for(string), name)(string, *ends)
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._for_bytes, name)

    def _matches(self, string: str, most: int, takes_empty: bool) -> Iterator[re.Match[str]]:
        end, count = -1, 0
        for found in self._for(string).finditer(string):
            if found[0] or (takes_empty and found.start() > end):
                yield found
                end, count = found.end(), count + 1
                if count == most:
                    return

    def split(self, string: str, maxsplit: int = 0) -> list[Any]:
        parts, start = [], 0
        for found in self._matches(string, maxsplit, takes_empty=False):
            parts += [string[start : found.start()], *found.groups()]
            start = found.end()
        return [*parts, string[start:]]

    def subn(self, repl: Any, string: str, count: int = 0) -> tuple[str, int]:
        parts, start = [], 0
        for found in self._matches(string, count, takes_empty=True):
            new = repl(found) if callable(repl) else found.expand(_template(repl))
            parts += [string[start : found.start()], new or ""]
            start = found.end()
        return "".join(parts) + string[start:], len(parts) // 2

    def sub(self, repl: Any, string: str, count: int = 0) -> str:
        return self.subn(repl, string, count)[0]


def _template(repl: Any) -> Any:
    """An unknown escape stayed as it was."""
    if not isinstance(repl, str) or "\\" not in repl:
        return repl
    return _GROUP.sub(
        lambda found: "\\" * (found[0][1].isalpha() and found[0][1] not in "abfgnrtv") + found[0],
        repl,
    )


def _searching(name: str, pattern: object, string: str, flags: int = 0) -> object:
    return getattr(compile(pattern, flags), name)(string)


findall, finditer, match, search = (
    functools.partial(_searching, name) for name in ("findall", "finditer", "match", "search")
)


def split(pattern: object, string: str, maxsplit: int = 0, flags: int = 0) -> list[str]:
    return compile(pattern, flags).split(string, maxsplit)


def subn(pattern: object, repl: Any, string: str, count: int = 0, flags: int = 0) -> Any:
    found = compile(pattern, flags)
    return found.subn(repl if isinstance(found, _Pattern) else _template(repl), string, count)


def sub(pattern: object, repl: object, string: str, count: int = 0, flags: int = 0) -> str:
    return subn(pattern, repl, string, count, flags)[0]


def escape(pattern: str) -> str:
    return re.sub(r"[^a-zA-Z0-9]", lambda found: "\\" + found[0].replace("\0", "000"), pattern)
