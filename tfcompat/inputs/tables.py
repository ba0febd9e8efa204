"""Tells the lookup tables that a program can change from those that it cannot."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import EagerTensor
from tfcompat.inputs.tags import Tags

# An eager handle does not say what made it.
_mutable: Tags[bool] = Tags()


def mark_mutable(handle: Any) -> None:
    if isinstance(handle, EagerTensor):
        _mutable.set(handle, True)


def may_change(handle: Any) -> bool:
    if isinstance(handle, EagerTensor):
        return bool(_mutable.get(handle))
    return bool(handle.op.type != "HashTableV2")
