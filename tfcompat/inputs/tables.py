"""Tells the lookup tables that a program can change from those that it cannot."""

from __future__ import annotations

from tfcompat.backend import EagerTensor
from tfcompat.inputs.tags import Tags
from tfcompat.types import Tensor

# An eager handle does not say what made it.
_mutable: Tags[bool] = Tags()


def mark_mutable(handle: Tensor) -> None:
    if isinstance(handle, EagerTensor):
        _mutable.set(handle, True)


def may_change(handle: Tensor) -> bool:
    if isinstance(handle, EagerTensor):
        return bool(_mutable.get(handle))
    return bool(handle.op.type != "HashTableV2")
