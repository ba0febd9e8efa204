"""Takes a chunk of elements from a program's generator in one op."""

from __future__ import annotations

import functools
import operator
from typing import Iterator, Sequence

import numpy as np

from tfcompat.inputs.data.generators import Source
from tfcompat.inputs.data.own_maps import mapped
from tfcompat.inputs.data.planner import chunks, columns
from tfcompat.inputs.data.planner.columns import Form
from tfcompat.inputs.data.planner.rows import Demand, Pace, Rows
from tfcompat.inputs.vectorize.values import Refused
from tfcompat.types import Array, Structure

# Copying a larger element into a chunk costs more than a call of its own.
_LARGEST_ELEMENT = 64 * 1024


def rows(source: Source, demand: Demand) -> Rows:
    chunks.require_a_batch_of(chunks.SMALLEST_BATCH, demand.size)
    size = sum((each.shape.num_elements() or 0) * each.dtype.size for each in source.specs)
    if size > _LARGEST_ELEMENT:
        raise Refused(f"the generator's elements of {size:,} bytes gain nothing")
    forms = columns.padded_forms(source.specs, demand.ranks)
    begin = functools.partial(_Pass, source, forms, demand.pace(is_timed=True))
    made = dataset = source.stepping(begin, columns.chunk_specs(forms))
    if demand.is_buffered and any(each.is_padded for each in forms):
        boxes = mapped(made, lambda *c: chunks.boxed(chunks.in_pieces(c, forms, True)))
        dataset = chunks.opened(boxes, columns.chunk_specs(forms))
    return Rows(chunks.unbatched(dataset), forms, (), True, True, [made], ["sped up"])


class _Pass:
    """One run of the generator. A call gives the columns of its next chunk."""

    def __init__(
        self, source: Source, forms: Sequence[Form], pace: Pace, elements: Iterator[Structure]
    ) -> None:
        self._source, self._forms, self._pace, self._elements = source, forms, pace, elements
        self._taken = pace.head_start()
        # What has been taken from the generator and not passed on: rows, and then its error.
        self._rows: list[list[Array]] = []
        self._error: BaseException | None = None
        # The components in which the generator's own shapes leave something open, and what.
        self._open = [
            (at, operator.attrgetter("ndim" if form.is_padded else "shape"))
            for at, (form, spec) in enumerate(zip(forms, source.specs))
            if spec.shape.ndims is None or not form.can_be_chunked
        ]

    def __call__(self) -> list[Array]:
        if not self._rows and self._error is None:
            self._take()
        if self._error is not None and not self._rows:
            error, self._error = self._error, None
            raise error
        count = self._count_of_one_shape()
        rows, self._rows = self._rows[:count], self._rows[count:]
        made: list[Array] = []
        for arrays, form in zip(zip(*rows), self._forms):
            made += _padded(arrays) if form.is_padded else [_stacked(arrays)]
        return made

    def _count_of_one_shape(self) -> int:
        """How many of the rows can go together. The stages that follow judge the differences."""
        count = len(self._rows)
        for at, facts in self._open:
            first = facts(self._rows[0][at])
            count = next((n for n in range(count) if facts(self._rows[n][at]) != first), count)
        return count

    def _take(self) -> None:
        rows, arrays, size = self._rows, self._source.arrays, self._pace.size
        try:
            for _ in range(size - self._taken % size):
                # A copy, since a generator may fill one array again and again.
                rows.append(arrays(next(self._elements), np.array))
        except Exception as error:
            self._error = error
        self._taken += len(rows)
        self._pace.count(len(rows))


def _stacked(arrays: Sequence[Array]) -> Array:
    # For numbers, this is several times as quick as `stack`.
    return np.stack(arrays) if arrays[0].dtype.hasobject else np.array(arrays)


def _padded(arrays: Sequence[Array]) -> list[Array]:
    rank = arrays[0].ndim
    shapes = np.array([each.shape for each in arrays], np.int64).reshape(len(arrays), rank)
    dtype = arrays[0].dtype
    table = np.full((len(arrays), *shapes.max(0)), b"" if dtype.hasobject else 0, dtype)
    if rank == 1:
        table[np.arange(table.shape[1]) < shapes] = np.concatenate(arrays)
    else:
        for row, array in zip(table, arrays):
            row[tuple(map(slice, array.shape))] = array
    return [table, shapes]
