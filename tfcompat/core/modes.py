"""Settles whether the process runs in graph mode, in eager mode, or stays a TF2 host."""

from __future__ import annotations

import os
import sys
from typing import Any, Callable

from tfcompat.backend.loading import import_tensorflow

GRAPH, EAGER, HOST = "graph", "eager", "host"


class _State:
    requested: str | None = None
    # Whether we were in the process before TensorFlow was.
    came_first = False
    settled: str | None = None
    # Under `run --eager`, until the program turns eager execution on itself.
    may_fall_back = False


_state = _State()
_listeners: list[Callable[[], None]] = []


def request(mode: str | None) -> None:
    """Note the caller's choice. It takes effect once the legacy view is imported."""
    _state.came_first |= "tensorflow" not in sys.modules
    if mode is not None:
        _state.requested = _checked(mode, "mode")
        if _state.settled not in (None, mode):
            _switch(mode)


def requested() -> str | None:
    chosen = _state.requested or os.environ.get("TFCOMPAT_MODE")
    return _checked(chosen, "TFCOMPAT_MODE") if chosen else None


def current() -> str | None:
    return _state.settled


def settle() -> None:
    """Called when the legacy view is first imported, before anything imports TensorFlow for it."""
    ours = _state.came_first or "tensorflow" not in sys.modules
    _switch(requested() or (GRAPH if ours else HOST))


def yield_to_tf2() -> None:
    """The program is written for TF2, so it is a host unless somebody chooses a mode."""
    _state.came_first = False


def on_change(listener: Callable[[], None]) -> None:
    _listeners.append(listener)


def enable_eager_execution(
    config: Any = None, device_policy: Any = None, execution_mode: Any = None
) -> None:
    """Turn eager execution on. It must be called before the program builds a graph."""
    _state.may_fall_back = False
    if _state.settled != HOST:
        _switch(EAGER, config, device_policy, execution_mode)


def allow_fallback(allowed: bool) -> None:
    _state.may_fall_back = allowed


def may_fall_back() -> bool:
    if not _state.may_fall_back or _state.settled is None:
        return _state.may_fall_back
    from tfcompat.backend import switches

    return not switches.has_run_eagerly()


def _checked(mode: str, source: str) -> str:
    if mode not in (GRAPH, EAGER):
        raise ValueError(f"{source} must be 'graph' or 'eager', not {mode!r}")
    return mode


def _switch(mode: str, *eager_options: Any) -> None:
    # First, so that its absence is reported rather than NumPy's.
    import_tensorflow(needs_keras=mode == HOST)
    from tfcompat.backend import switches
    from tfcompat.patches import process

    if mode != HOST:
        if _state.settled in (None, HOST):
            switches.use_v1_in_process()
            process.apply()
        switches.set_eager(mode == EAGER, *eager_options)
    _state.settled = mode
    for listener in _listeners:
        listener()
