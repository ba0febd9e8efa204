"""Where in the program a call comes from."""

from __future__ import annotations

import inspect
import sys
from types import CodeType, FrameType
from typing import Hashable, Iterator


def _places() -> Iterator[tuple[CodeType, int]]:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if not frame.f_globals.get("__name__", "").startswith("tfcompat."):
            yield frame.f_code, frame.f_lasti
        frame = frame.f_back


def call_site() -> Hashable:
    return next(_places(), None)


def is_in_a_generator() -> bool:
    site = next(_places(), None)
    return site is not None and bool(site[0].co_flags & inspect.CO_GENERATOR)


def call_stack() -> tuple[Hashable, ...]:
    """A loop gives the same stack each time round. A helper called from two places does not."""
    return tuple(_places())
