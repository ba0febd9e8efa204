"""Adapts the ops that `names.ops` lists in place, for callers that do not go through the view."""

from __future__ import annotations

from tfcompat.backend import ops
from tfcompat.backend.loading import resolve
from tfcompat.names.ops import GRADIENTS, PATCHED


def apply() -> None:
    for target, adapter in PATCHED.items():
        module, _, path = target.partition(":")
        owner, _, name = path.rpartition(".")
        setattr(resolve(f"{module}:{owner}"), name, resolve(adapter)(resolve(target)))
    for op_type, adapter in GRADIENTS.items():
        entry = ops._gradient_registry._registry[op_type]
        entry["type"] = resolve(adapter)(entry["type"])
