"""Applies the patches of a legacy process, once."""

from __future__ import annotations

import warnings
from typing import Callable

from tfcompat.adapters import library_flags
from tfcompat.backend import features, root, switches
from tfcompat.core.patching import reason_of
from tfcompat.errors import PrivateNameMissingError
from tfcompat.patches import (
    feeds,
    graphs,
    late_start,
    messages,
    ops,
    sessions,
    shapes,
    tensors,
    training,
)

_ON_EVERY_RELEASE: list[Callable[[], object]] = [
    *tensors.PATCHES,
    *messages.PATCHES,
    *sessions.PATCHES,
    feeds.apply,
    library_flags.free,
]
_AFTER_1_13: list[Callable[[], object]] = [
    *shapes.PATCHES,
    *graphs.PATCHES,
    *training.PATCHES,
    *ops.PATCHES,
]


def apply() -> None:
    wanted = [*_ON_EVERY_RELEASE, *([] if features.IS_THE_REFERENCE else _AFTER_1_13)]
    if not switches.has_run_eagerly():
        wanted.append(late_start.apply)
    for patch in wanted:
        _apply_or_warn(patch)


def _apply_or_warn(patch: Callable[[], object]) -> None:
    try:
        patch()
    except (PrivateNameMissingError, AttributeError, ImportError, LookupError) as error:
        if not features.IS_NEWER_THAN_KNOWN:
            raise
        warnings.warn(
            f"tfcompat has switched off one repair on TensorFlow {root.__version__}, so this is "
            f"left as it is: {reason_of(patch)} The cause: {error}",
            RuntimeWarning,
            stacklevel=1,
        )
