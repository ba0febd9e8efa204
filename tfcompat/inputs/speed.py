"""The switch for the speed-ups, and what `--explain` prints about them."""

from __future__ import annotations

import os
import sys
import traceback
from typing import Any, Iterable

from tfcompat import versions
from tfcompat.core import settings
from tfcompat.types import Operation

SWITCH, EXPLAIN = settings.VECTORIZE, settings.EXPLAIN
_LIBRARIES = ("tensorflow", "tensorflow_core", "tensorflow_estimator", "tf_slim", "tfcompat")
_said: set[str] = set()


def why_off() -> str | None:
    if not settings.is_on(SWITCH):
        return f"{SWITCH} is 0"
    if not versions.has_bridges(versions.loaded_release()):
        return "that needs TensorFlow {}.{} or later".format(*versions.FIRST_WITH_BRIDGES)
    return None


def is_explaining() -> bool:
    return settings.is_on(EXPLAIN)


def source_line(op: Operation = None) -> str:
    return program_line(op) if is_explaining() else ""


def program_line(op: Operation = None) -> str:
    """Where the program made `op`, or else where it is now."""
    frames: Iterable[Any] = traceback.extract_stack() if op is None else op.traceback or ()
    packages = filter(None, map(sys.modules.get, _LIBRARIES))
    folders = tuple(os.path.dirname(each.__file__ or "") + os.sep for each in packages)
    lines = [f"{each[0]}:{each[1]}" for each in frames if not each[0].startswith(folders)]
    return lines[-1] if lines else "an imported graph"


def explain(line: str, verdict: str) -> None:
    message = f"tfcompat: {line}: {verdict}"
    if is_explaining() and message not in _said:
        _said.add(message)
        print(message, file=sys.stderr)


def explain_refusal(line: str, reason: object) -> None:
    explain(line, f"not sped up: {reason}")


def failure(doing: str, error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    return f"{doing} it failed with {type(error).__name__}: {cause}"
