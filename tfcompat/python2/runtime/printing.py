"""The `print` statement and function."""

from __future__ import annotations

import sys
from typing import Any

from tfcompat.python2.runtime.members import member
from tfcompat.python2.runtime.showing import to_text

END = object()
_ENDS_WITHOUT_A_SPACE = tuple("\t\n\v\f\r")


class Statement:
    """Each call writes some items, of which `END` ends the line."""

    __slots__ = ("_stream", "_write")

    def __init__(self, stream: Any = None) -> None:
        self._stream: Any = sys.stdout if stream is None else stream
        self._write = member(self._stream, "write")

    def __call__(self, *items: object) -> Statement:
        stream, line = self._stream, ""
        is_spaced = getattr(stream, "softspace", False)
        for item in items:
            if item is END:
                line, is_spaced = line + "\n", False
            else:
                line += " " + to_text(item) if is_spaced else to_text(item)
                is_spaced = not (isinstance(item, str) and item.endswith(_ENDS_WITHOUT_A_SPACE))
        self._write(line)
        try:
            stream.softspace = is_spaced
        except AttributeError:
            pass  # Python 2 also did without, on such a stream.
        return self


def function(
    *items: object,
    sep: str | None = None,
    end: str | None = None,
    file: Any = None,
    flush: bool = False,
) -> None:
    stream = sys.stdout if file is None else file
    line = (" " if sep is None else sep).join(map(to_text, items))
    member(stream, "write")(line + ("\n" if end is None else end))
    if flush:
        stream.flush()


def end_the_last_line() -> None:
    if getattr(sys.stdout, "softspace", 0) and not getattr(sys.stdout, "closed", False):
        Statement()()
