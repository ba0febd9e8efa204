"""Applies the patches of a legacy process, once."""

from __future__ import annotations

import atexit
import warnings
from typing import Callable

from tfcompat.adapters import library_flags
from tfcompat.backend import features, root, switches
from tfcompat.core.patching import defined_in, reason_of
from tfcompat.errors import PrivateNameMissingError
from tfcompat.patches import (
    exports,
    feeds,
    forks,
    gpus,
    graphs,
    late_start,
    messages,
    ops,
    python_calls,
    sessions,
    shapes,
    tensors,
    training,
)
from tfcompat.patches.runs import sessions as runs


def apply() -> None:
    atexit.register(sessions.await_dying_runners)
    wanted = [*defined_in(tensors, messages, sessions, feeds, runs), library_flags.free]
    wanted += defined_in(forks)
    if not features.IS_THE_REFERENCE:
        wanted += defined_in(shapes, gpus, graphs, exports, training, python_calls)
    repairs = [(each, reason_of(each)) for each in wanted]
    repairs += [] if features.IS_THE_REFERENCE else ops.repairs()
    if not switches.has_run_eagerly():
        repairs.append((late_start.apply, reason_of(late_start.apply)))
    for repair, reason in repairs:
        _apply_or_warn(repair, reason)


def _apply_or_warn(repair: Callable[[], object], reason: str) -> None:
    try:
        repair()
    except (PrivateNameMissingError, AttributeError, ImportError, LookupError) as error:
        if not features.IS_NEWER_THAN_KNOWN:
            raise
        warnings.warn(
            f"tfcompat has switched off one repair on TensorFlow {root.__version__}, so this is "
            f"left as it is: {reason} The cause: {error}",
            RuntimeWarning,
            stacklevel=1,
        )
