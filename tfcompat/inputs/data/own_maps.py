"""`Dataset.map` for functions of our own, which are made of small ops."""

from __future__ import annotations

import os

from tfcompat.backend import private
from tfcompat.core.patching import Function
from tfcompat.inputs.tracing import plainly
from tfcompat.types import Dataset


def mapped(
    dataset: Dataset, function: Function, in_parallel: bool = False, in_the_pool: bool = False
) -> Dataset:
    """Handing small ops to the pool of threads costs more than running them.

    A loop needs the pool. So does a parallel call that reads a dataset, or else it would wait in
    one of the pool's threads for the others. As in a legacy `map`, `StopIteration` ends the data.
    """
    options = {"use_inter_op_parallelism": in_the_pool, "preserve_cardinality": False}
    if not in_parallel:
        return private.MapDataset(dataset, plainly(function), **options)
    calls = min(4, max(2, os.cpu_count() or 1))
    return private.ParallelMapDataset(dataset, plainly(function), calls, True, **options)
