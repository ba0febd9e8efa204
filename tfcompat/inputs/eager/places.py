"""Where in the program a call comes from."""

from __future__ import annotations

import sys
from typing import Any, Hashable, Iterator


def _places() -> Iterator[Hashable]:
    frame: Any = sys._getframe(1)
    while frame is not None:
        if not frame.f_globals.get("__name__", "").startswith("tfcompat."):
            yield frame.f_code, frame.f_lasti
        frame = frame.f_back


def call_site() -> Hashable:
    return next(_places(), None)


def call_stack() -> tuple[Hashable, ...]:
    """A loop gives the same stack each time round. A helper called from two places does not."""
    return tuple(_places())
