"""Adapts the ops that `names.ops` lists in place, for callers that do not go through the view."""

from __future__ import annotations

import functools
from typing import Callable, Iterator

from tfcompat.backend import private
from tfcompat.core.patching import Function, Patch, When, reason_of
from tfcompat.core.targets import resolve
from tfcompat.names.ops import GRADIENTS, PATCHED

Adapter = Callable[[Function], Function]


@functools.lru_cache(maxsize=None)
def _patch_of(adapter: Adapter) -> Patch:
    return Patch(When.LEGACY, reason_of(adapter))


def _adapt_function(target: str, adapter: Adapter) -> None:
    module, _, path = target.partition(":")
    owner, _, name = path.rpartition(".")
    original = resolve(target)
    adapted = adapter(original)
    if adapted is not original:
        _patch_of(adapter).set(resolve(f"{module}:{owner}"), name, adapted)


def _adapt_gradient(op_type: str, adapter: Adapter) -> None:
    entry = private.gradient_entries[op_type]
    entry["type"] = adapter(entry["type"])
    _patch_of(adapter).note(f"the gradient of {op_type}")


def repairs() -> Iterator[tuple[Callable[..., None], str]]:
    """For each row, what applies it and why."""
    for adapt, table in [(_adapt_function, PATCHED), (_adapt_gradient, GRADIENTS)]:
        for target, row in table.items():
            adapter = resolve(row)
            yield functools.partial(adapt, target, adapter), reason_of(adapter)
