"""Queue elements, held column by column in NumPy arrays."""

from __future__ import annotations

from typing import List, NamedTuple, Sequence

import numpy as np

from tfcompat.types import Array

_MOST_PADDING = 4


class Form(NamedTuple):
    """What the queue takes for one component."""

    shape: tuple[int | None, ...] | None
    is_sparse: bool = False

    @property
    def is_ragged(self) -> bool:
        return self.shape is not None and self.shape[:1] == (None,)

    @property
    def fits_in_columns(self) -> bool:
        return self.shape is not None and None not in self.shape[1:]


class Column(NamedTuple):
    """Stacked values or, with `lengths`, values joined along their first axis."""

    values: Array
    lengths: Array = None

    def __len__(self) -> int:
        return len(self.values if self.lengths is None else self.lengths)

    def between(self, start: int, stop: int) -> Column:
        if self.lengths is None:
            return Column(self.values[start:stop])
        first, lengths = self.lengths[:start].sum(), self.lengths[start:stop]
        return Column(self.values[first : first + lengths.sum()], lengths)

    def where(self, keep: Array) -> Column:
        if self.lengths is None:
            return Column(self.values[keep])
        return Column(self.values[np.repeat(keep, self.lengths)], self.lengths[keep])


Rows = List[Column]


def count(rows: Rows) -> int:
    return len(rows[0])


def size_in_bytes(array: Array) -> int:
    return sum(map(len, array.flat)) if array.dtype == object else int(array.nbytes)


def between(rows: Rows, start: int, stop: int) -> Rows:
    return [each.between(start, stop) for each in rows]


def joined(pieces: Sequence[Rows]) -> Rows:
    if len(pieces) == 1:
        return pieces[0]
    return [
        Column(
            np.concatenate([each.values for each in column]),
            None
            if column[0].lengths is None
            else np.concatenate([each.lengths for each in column]),
        )
        for column in zip(*pieces)
    ]


def in_form(column: Column, form: Form) -> Column | None:
    """`column`, ragged just if `form` is. None if the queue would refuse it."""
    values, shape = column.values, form.shape
    if shape is None:
        return column
    actual = values.shape[1:] if column.lengths is None else (None, *values.shape[1:])
    if len(actual) != len(shape) or any(b not in (None, a) for a, b in zip(actual, shape)):
        return None
    if form.is_ragged and column.lengths is None:
        count, length, *rest = values.shape
        return Column(values.reshape(count * length, *rest), np.full(count, length, np.int64))
    return column


def offsets_within(lengths: Array) -> Array:
    """0 to `length - 1`, for each of `lengths` in turn."""
    ends = lengths.cumsum()
    return np.arange(ends[-1]) - (ends - lengths).repeat(lengths)


def mask(lengths: Array) -> Array:
    """Which places of the padded rows have a value. None if it would be mostly padding."""
    longest = int(lengths.max())
    if not longest or longest * len(lengths) > _MOST_PADDING * lengths.sum():
        return None
    return np.arange(longest, dtype=np.int32) < lengths.astype(np.int32)[:, None]


def as_batch(column: Column, form: Form) -> list[Array]:
    """What the batch function gives: one array, or the three of a sparse tensor."""
    values, lengths = column
    if lengths is None:
        return [values]
    shape = np.array([len(lengths), lengths.max()], np.int64)
    if form.is_sparse:
        # Row `i` repeats `[i, -start]`, and each index then has its own number added.
        first = np.empty((len(lengths), 2), np.int64)
        first[:, 0], first[:, 1] = np.arange(len(lengths)), lengths - lengths.cumsum()
        indices = first.repeat(lengths, 0)
        indices[:, 1] += np.arange(len(values))
        return [indices, values, shape]
    padded = np.zeros((*shape, *values.shape[1:]), values.dtype)
    if values.dtype == object:
        padded.fill(b"")
    padded[np.arange(shape[1]) < lengths[:, None]] = values
    return [padded]


def one_by_one(column: Column, form: Form) -> list[list[Array]]:
    """For each row, what the program's enqueue op takes."""
    values, lengths = column
    if lengths is None:
        return [[values[at, ...]] for at in range(len(values))]
    pieces = np.split(values, lengths.cumsum()[:-1])
    if not form.is_sparse:
        return [[each] for each in pieces]
    sizes = lengths.astype(np.int64)[:, None]
    return [[np.arange(*size)[:, None], each, size] for each, size in zip(pieces, sizes)]
