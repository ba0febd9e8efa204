"""Makes a native dataset of the arrays that a Python generator gives.

Each call into Python costs more than a small batch does, so small batches cross in groups.
"""

from __future__ import annotations

import time
from typing import Callable, Iterator, Sequence

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import dataset_members, dataset_ops, tf
from tfcompat.bridges.exiting import until_exit
from tfcompat.core.patching import Function
from tfcompat.inputs.data import generators
from tfcompat.inputs.data.own_maps import mapped
from tfcompat.inputs.queues.calls import as_array
from tfcompat.inputs.queues.rows import size_in_bytes
from tfcompat.inputs.tracing import plainly
from tfcompat.types import Array, Dataset, Shape, Structure, Tensor

Rows = Iterator[Sequence[Array]]
_GROUP_ROWS, _GROUP_BYTES, _GROUP_SECONDS = 64, 2**22, 0.05
_LARGE_ROW_BYTES = 2**18


def generated(
    start: Callable[[], Rows], like: Sequence[Tensor], pack: Function, may_read_ahead: bool
) -> Dataset:
    """`pack` of each row, whose arrays have the types and shapes of the tensors `like`."""
    dtypes, shapes = [each.dtype.base_dtype for each in like], [each.shape for each in like]
    size = sum((shape.num_elements() or 0) * dtype.size for dtype, shape in zip(dtypes, shapes))
    if not may_read_ahead or size > _LARGE_ROW_BYTES or any(each.rank is None for each in shapes):
        rows = _from_generator(start, tuple(dtypes), tuple(shapes))
        return mapped(rows, lambda *row: pack(row))

    def ungrouped(*columns: Structure) -> Dataset:
        def row(*places: Structure) -> Structure:
            return pack([_cut(*each) for each in zip(columns, places, shapes)])

        places = tuple(each[1:] for each in columns)
        return mapped(dataset_ops.DatasetV2.from_tensor_slices(places), row)

    groups = _from_generator(
        lambda: map(_as_columns, _groups(start())),
        tuple((each, tf.int64, tf.int64, tf.int64) for each in dtypes),
        tuple(([None], [None, 1], [None, 1], [None, each.rank]) for each in shapes),
    )
    return groups.flat_map(plainly(ungrouped))


def _from_generator(start: Callable[[], Rows], dtypes: Structure, shapes: Structure) -> Dataset:
    def generate() -> Rows:
        try:
            yield from until_exit(start())
        except tf.errors.InvalidArgumentError as error:
            # Of TensorFlow's own classes, only this one can be passed on, and in this form.
            raise ValueError(error.message) from None

    return dataset_members.without_adapter(
        generators.from_generator(generate, dtypes, shapes, None)
    )


def _groups(rows: Rows) -> Iterator[list[Sequence[Array]]]:
    """An error comes after the rows before it."""
    group: list[Sequence[Array]] = []
    size, deadline = 0, 0.0
    try:
        for row in rows:
            group.append(list(map(as_array, row)))
            size += sum(map(size_in_bytes, group[-1]))
            if len(group) == _GROUP_ROWS or size > _GROUP_BYTES or time.monotonic() > deadline:
                yield group
                group, size, deadline = [], 0, time.monotonic() + _GROUP_SECONDS
    except Exception:
        if group:
            yield group
        raise
    if group:
        yield group


def _as_columns(group: list[Sequence[Array]]) -> Sequence[Structure]:
    """For each component: all its values, and each row's start, size and shape."""
    columns = []
    for arrays in zip(*group):
        sizes = np.array([[each.size] for each in arrays], np.int64)
        shapes = np.array([each.shape for each in arrays], np.int64)
        columns += [(np.concatenate(arrays, None), sizes.cumsum(0) - sizes, sizes, shapes)]
    return tuple(columns)


def _cut(column: Structure, place: Structure, static_shape: Shape) -> Tensor:
    start, size, shape = place
    return shaped(tf.reshape(tf.slice(column[0], start, size), shape), static_shape)
