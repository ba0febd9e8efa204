"""A column queue's rows: in order, or to be taken at random. No buffer is thread-safe."""

from __future__ import annotations

import collections
from typing import Sequence

import numpy as np

from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.rows import Column, Rows
from tfcompat.types import Array

_ALIGNMENT, _WORTH_ALIGNING = 64, 2**17
_REPACKED_AT_ONCE = _MOST_ROWS_AHEAD = 1024
# Small lists would otherwise be repacked all the time.
_LEAST_SPARE_BYTES = 2**21


class InOrder:
    def __init__(self) -> None:
        self.size = 0
        self._pieces: collections.deque[Rows] = collections.deque()

    def put(self, rows: Rows) -> None:
        self._pieces.append(rows)
        self.size += table.count(rows)

    def take(self, count: int, are_views: bool = True) -> Rows:
        taken = self.take_pieces(count)
        if len(taken) > 1:
            return table.joined(taken)
        if not are_views:
            return taken[0]
        # A view would keep its whole chunk alive for as long as the program keeps the batch.
        return [Column(each.values.copy(), each.lengths) for each in taken[0]]

    def take_pieces(self, count: int) -> list[Rows]:
        """Without copying them."""
        self.size -= count
        taken = []
        while count:
            piece = self._pieces.popleft()
            size = table.count(piece)
            if size > count:
                self._pieces.appendleft(table.between(piece, count, size))
                piece = table.between(piece, 0, count)
            taken.append(piece)
            count -= table.count(piece)
        return taken


class AtRandom:
    """Each row has a slot. The first `size` of `_slots` are in use, in a random order."""

    def __init__(self, capacity: int) -> None:
        self.size = 0
        self._capacity = capacity
        self._slots = np.arange(0)
        self._columns: list[_Stacked | _Joined] = []
        # Not NumPy's global generator, which the program may have seeded for its own use.
        self._random = np.random.default_rng()

    def put(self, rows: Rows) -> None:
        self._columns = self._columns or [
            _Stacked(each) if each.lengths is None else _Joined(each) for each in rows
        ]
        end = self.size + table.count(rows)
        if end > len(self._slots):
            room = max(end, min(self._capacity, 2 * len(self._slots)))
            self._slots = np.concatenate([self._slots, np.arange(len(self._slots), room)])
            for column in self._columns:
                column.grow(room)
        new = self._slots[self.size : end].copy()
        for column, values in zip(self._columns, rows):
            column.put(new, values)
        self._mix_in(new, end)
        self.size = end

    def _mix_in(self, new: Array, end: int) -> None:
        # The new slots go to random places, and those that they displace go to the other new ones.
        places = self._random.choice(end, len(new), replace=False)
        is_old, is_empty = places < self.size, np.ones(len(new), bool)
        is_empty[places[~is_old] - self.size] = False
        self._slots[self.size : end][is_empty] = self._slots[places[is_old]]
        self._slots[places] = new

    def take(self, count: int) -> Rows:
        self.size -= count
        slots = self._slots[self.size : self.size + count]
        return [column.take(slots) for column in self._columns]


class Repeatably(AtRandom):
    """The slots stay in the order of arrival, and rows are drawn from a window at the front.

    A draw waits until its window is full. That starts small, so that the first batch comes soon.
    """

    def __init__(self, capacity: int, kept_back: int, seed: Sequence[int]) -> None:
        super().__init__(capacity)
        self._random = np.random.default_rng([each % 2**64 for each in seed])
        self._kept_back, self._taken = kept_back, 0
        # The rest of the capacity lets the runner work ahead.
        spare = capacity - kept_back
        self._widest = capacity - min(spare // 2, _MOST_ROWS_AHEAD)

    def ready(self, count: int, is_closed: bool) -> int:
        """How many of `count` rows the next draw takes, or 0 if it must wait."""
        count = min(count, self._widest - self._kept_back)
        return min(count, self.size) if is_closed or self.size >= self._window(count) else 0

    def take(self, count: int) -> Rows:
        window = min(self.size, self._window(count))
        places = self._random.choice(window, count, replace=False)
        slots, end = self._slots, self.size
        taken, stays = slots[places], np.ones(window, bool)
        stays[places] = False
        # The window's last rows fill the gaps, and those behind it move up.
        kept = window - count
        slots[places[places < kept]] = slots[kept:window][stays[kept:]]
        slots[kept : end - count] = slots[window:end].copy()
        slots[end - count : end] = taken
        self._taken += count
        return super().take(count)

    def _window(self, count: int) -> int:
        return min(self._widest, self._kept_back + count + self._taken)

    def _mix_in(self, new: Array, end: int) -> None:
        """They are mixed as they are taken."""


class _Stacked:
    def __init__(self, like: Column) -> None:
        self._values = like.values[:0].copy()

    def grow(self, room: int) -> None:
        # In place, so that the old array and the new one never both take memory.
        self._values.resize((room, *self._values.shape[1:]), refcheck=False)

    def put(self, slots: Array, column: Column) -> None:
        self._values[slots] = column.values

    def take(self, slots: Array) -> Column:
        # With "clip", NumPy writes straight to `out`.
        values = self._values.take(slots, 0, _aligned(len(slots), self._values), "clip")
        if values.dtype == object:
            self._values[slots] = None
        return Column(values)


class _Joined:
    """New values go at the end of one array, which is repacked when it is full."""

    def __init__(self, like: Column) -> None:
        self._values, self._used = like.values[:0].copy(), 0
        self._starts, self._lengths = np.zeros(0, np.int64), np.zeros(0, np.int64)

    def grow(self, room: int) -> None:
        self._starts.resize(room, refcheck=False)
        self._lengths.resize(room, refcheck=False)

    def put(self, slots: Array, column: Column) -> None:
        values, lengths = column
        if self._used + len(values) > len(self._values):
            self._repack(len(values))
        self._append(slots, values, lengths)

    def take(self, slots: Array) -> Column:
        lengths = self._lengths[slots]
        self._lengths[slots] = 0
        return Column(_spans(self._values, self._starts[slots], lengths), lengths)

    def _append(self, slots: Array, values: Array, lengths: Array) -> None:
        self._values[self._used : self._used + len(values)] = values
        self._starts[slots] = lengths.cumsum() - lengths + self._used
        self._lengths[slots] = lengths
        self._used += len(values)

    def _repack(self, coming: int) -> None:
        """Move the values in use to the front, a part at a time, and leave as much free."""
        in_use = np.flatnonzero(self._lengths)
        in_use = in_use[self._starts[in_use].argsort()]
        self._used = 0
        for at in range(0, len(in_use), _REPACKED_AT_ONCE):
            slots = in_use[at : at + _REPACKED_AT_ONCE]
            self._append(slots, *self.take(slots))
        spare = _LEAST_SPARE_BYTES // max(1, self._values.strides[0])
        room = max((self._used + coming) * 7 // 4, self._used + coming + spare)
        if room > len(self._values):
            self._values.resize((room, *self._values.shape[1:]), refcheck=False)


def _aligned(count: int, like: Array) -> Array:
    """Room for `count` large rows. TensorFlow would copy an array that is not aligned."""
    size = count * like.strides[0]
    if size < _WORTH_ALIGNING or like.dtype == object or not like.size:
        return None
    memory = np.empty(size + _ALIGNMENT, np.uint8)
    return np.ndarray(
        (count, *like.shape[1:]), like.dtype, memory, -memory.ctypes.data % _ALIGNMENT
    )


def _spans(values: Array, starts: Array, lengths: Array) -> Array:
    """`values[start : start + length]` for each pair, joined."""
    within = table.mask(lengths)
    if within is None or values.dtype == object or starts.max() + within.shape[1] > len(values):
        return values.take(table.offsets_within(lengths) + starts.repeat(lengths), 0)
    # Copying a whole window for each is quicker than an index for every value.
    shape = (len(values) - within.shape[1] + 1, within.shape[1], *values.shape[1:])
    windows = np.ndarray(shape, values.dtype, values, 0, (values.strides[0], *values.strides))
    return windows[starts][within]
