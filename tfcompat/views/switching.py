"""Puts TensorFlow into the mode that the process has chosen. Importing this loads no TensorFlow."""

from __future__ import annotations

from tfcompat.backend.loading import import_tensorflow
from tfcompat.core import modes
from tfcompat.types import Message

# Under `run --eager`, until the program turns eager execution on itself.
_may_fall_back = False


def request(mode: str | None) -> None:
    """Note the caller's choice. It takes effect once the legacy view is imported."""
    modes.note_request(mode)
    if mode is not None and modes.current() not in (None, mode):
        switch(mode)


def switch(mode: str, *eager_options: object) -> None:
    # First, so that its absence is reported rather than NumPy's.
    import_tensorflow(needs_keras=mode == modes.HOST)
    if mode != modes.HOST:
        from tfcompat.backend import switches
        from tfcompat.patches import process

        if modes.current() in (None, modes.HOST):
            switches.use_v1_in_process()
            process.apply()
        switches.set_eager(mode == modes.EAGER, *eager_options)
    modes.note_switch(mode)


def enable_eager_execution(
    config: Message = None, device_policy: int | None = None, execution_mode: int | None = None
) -> None:
    """Turn eager execution on. It must be called before the program builds a graph."""
    allow_fallback(False)
    if modes.current() != modes.HOST:
        switch(modes.EAGER, config, device_policy, execution_mode)


def allow_fallback(allowed: bool) -> None:
    global _may_fall_back
    _may_fall_back = allowed


def may_fall_back() -> bool:
    if not _may_fall_back or modes.current() is None:
        return _may_fall_back
    from tfcompat.backend import switches

    return not switches.has_run_eagerly()
