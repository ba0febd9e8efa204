"""Whether the process runs in graph mode, in eager mode, or stays a TF2 host."""

from __future__ import annotations

import os
import sys
from typing import Callable

GRAPH, EAGER, HOST = "graph", "eager", "host"


class _State:
    requested: str | None = None
    # Whether we were in the process before TensorFlow was.
    came_first = False
    settled: str | None = None


_state = _State()
_listeners: list[Callable[[], None]] = []


def note_request(mode: str | None) -> None:
    _state.came_first |= "tensorflow" not in sys.modules
    if mode is not None:
        _state.requested = _checked(mode, "mode")


def requested() -> str | None:
    chosen = _state.requested or os.environ.get("TFCOMPAT_MODE")
    return _checked(chosen, "TFCOMPAT_MODE") if chosen else None


def wanted() -> str:
    """The mode to start in. Ask before anything imports TensorFlow for the legacy view."""
    is_ours = _state.came_first or "tensorflow" not in sys.modules
    return requested() or (GRAPH if is_ours else HOST)


def current() -> str | None:
    """None until the legacy view is imported."""
    return _state.settled


def is_a_host() -> bool:
    return (current() or wanted()) == HOST


def note_switch(mode: str) -> None:
    _state.settled = mode
    for listener in _listeners:
        listener()


def yield_to_tf2() -> None:
    """The program is written for TF2, so it is a host unless somebody chooses a mode."""
    _state.came_first = False


def on_change(listener: Callable[[], None]) -> None:
    _listeners.append(listener)


def _checked(mode: str, source: str) -> str:
    if mode not in (GRAPH, EAGER):
        raise ValueError(f"{source} must be 'graph' or 'eager', not {mode!r}")
    return mode
