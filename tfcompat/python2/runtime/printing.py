"""The `print` statement and function."""

from __future__ import annotations

import sys
from typing import Any

from tfcompat.python2.runtime.members import member
from tfcompat.python2.runtime.showing import to_text

_END = object()
_ENDS_WITHOUT_A_SPACE = tuple("\t\n\v\f\r")


class Statement:
    """Each call with an item writes that item, and a call with none ends the line."""

    __slots__ = ("_stream", "_write")

    def __init__(self, stream: Any = None) -> None:
        self._stream: Any = sys.stdout if stream is None else stream
        self._write = member(self._stream, "write")

    def __call__(self, item: object = _END) -> Statement:
        stream, is_spaced = self._stream, item is not _END
        shown = to_text(item) if is_spaced else "\n"
        if getattr(stream, "softspace", 0) and is_spaced:
            shown = " " + shown
        self._write(shown)
        if isinstance(item, str) and item.endswith(_ENDS_WITHOUT_A_SPACE):
            is_spaced = False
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
