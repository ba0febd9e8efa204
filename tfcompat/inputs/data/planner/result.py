"""Plans one pipeline, and says how that went."""

from __future__ import annotations

import functools
from typing import Callable

from tfcompat.backend import dataset_ops
from tfcompat.inputs import speed
from tfcompat.inputs.data import trial_start
from tfcompat.inputs.data.planner import batches
from tfcompat.inputs.data.planner.rows import ReadsAhead, Rows
from tfcompat.inputs.data.recipes import Recipe
from tfcompat.inputs.vectorize.plan import refusing
from tfcompat.inputs.vectorize.values import Refused
from tfcompat.types import Dataset, Transformation


def faster(
    recipe: Recipe, prefetch: Transformation | None, line: str
) -> tuple[Dataset, Callable[[], None]]:
    """A dataset with the recipe's elements and errors, or None, and what tries to start it."""
    fast = None
    try:
        with refusing():
            rows = batches.rebuilt(recipe, may_read_ahead=prefetch is not None)
            if rows.is_changed:
                fast = (
                    prefetch(dataset_ops.DatasetV1Adapter(rows.dataset))
                    if prefetch
                    else rows.dataset
                )
    except Refused as reason:
        rows = Rows(None, [], reasons=[reason])
    recipe.needs_to_read_ahead = any(isinstance(each, ReadsAhead) for each in rows.reasons)
    speed.explain(line, rows.verdict())
    return fast, functools.partial(trial_start.start, rows.dataset, rows.sources)
