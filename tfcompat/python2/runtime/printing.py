"""The `print` statement and function."""

from __future__ import annotations

import contextlib
import sys
from typing import Any

from tfcompat.python2.runtime.members import member
from tfcompat.python2.runtime.showing import to_text

_ENDS_WITHOUT_A_SPACE = tuple("\t\n\v\f\r")


class Statement:
    """Each call with an item writes that item, and a call with none ends the line."""

    def __init__(self, stream: Any = None) -> None:
        self._stream = stream

    def __call__(self, *item: object) -> Statement:
        stream: Any = sys.stdout if self._stream is None else self._stream
        write = member(stream, "write")
        if getattr(stream, "softspace", 0) and item:
            write(" ")
        shown = to_text(item[0]) if item else "\n"
        write(shown)
        is_spaced = item and not (
            isinstance(item[0], str) and shown.endswith(_ENDS_WITHOUT_A_SPACE)
        )
        with contextlib.suppress(AttributeError):
            stream.softspace = int(bool(is_spaced))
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
