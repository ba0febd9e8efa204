"""Where a shelf keeps its rows: in order, or to be taken at random. Neither is thread-safe."""

from __future__ import annotations

import collections
from typing import Any

import numpy as np

from tfcompat.inputs.chunked import rows as table
from tfcompat.inputs.chunked.rows import Column, Rows


class InOrder:
    def __init__(self) -> None:
        self.size = 0
        self._pieces: collections.deque[Rows] = collections.deque()

    def put(self, rows: Rows) -> None:
        self._pieces.append(rows)
        self.size += table.count(rows)

    def take(self, count: int) -> Rows:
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
        if len(taken) > 1:
            return table.joined(taken)
        # A view would keep its whole chunk alive for as long as the program keeps the batch.
        return [Column(each.values.copy(), each.lengths) for each in taken[0]]


class AtRandom:
    """Each row has a slot. The first `size` of `_slots` are in use, and the others are free."""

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
        for column, new in zip(self._columns, rows):
            column.put(self._slots[self.size : end], new)
        self.size = end

    def take(self, count: int) -> Rows:
        places = self._random.choice(self.size, count, replace=False)
        chosen, end = self._slots[places], self.size
        self.size -= count
        # Those of the last `count` slots that stay in use move to the places that fall free.
        stays = np.ones(count, bool)
        stays[places[places >= self.size] - self.size] = False
        self._slots[places[places < self.size]] = self._slots[self.size : end][stays]
        self._slots[self.size : end] = chosen
        return [column.take(chosen) for column in self._columns]


class _Stacked:
    def __init__(self, like: Column) -> None:
        self._values = like.values[:0].copy()

    def grow(self, room: int) -> None:
        # In place, so that the old array and the new one never both take memory.
        self._values.resize((room, *self._values.shape[1:]), refcheck=False)

    def put(self, slots: Any, column: Column) -> None:
        self._values[slots] = column.values

    def take(self, slots: Any) -> Column:
        values = self._values.take(slots, 0)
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

    def put(self, slots: Any, column: Column) -> None:
        values, lengths = column
        if self._used + len(values) > len(self._values):
            self._repack(len(values))
        self._values[self._used : self._used + len(values)] = values
        self._starts[slots] = lengths.cumsum() - lengths + self._used
        self._lengths[slots] = lengths
        self._used += len(values)

    def take(self, slots: Any) -> Column:
        lengths = self._lengths[slots]
        self._lengths[slots] = 0
        return Column(self._values.take(_spans(self._starts[slots], lengths), 0), lengths)

    def _repack(self, coming: int) -> None:
        """Move the values in use to the front, a few rows at a time, and leave as much free."""
        order = np.argsort(self._starts, kind="stable")
        self._used = 0
        for slots in np.array_split(order, len(order) // 512 + 1):
            lengths = self._lengths[slots]
            live = self._values.take(_spans(self._starts[slots], lengths), 0)
            self._values[self._used : self._used + len(live)] = live
            self._starts[slots] = lengths.cumsum() - lengths + self._used
            self._used += len(live)
        room = (self._used + coming) * 7 // 4
        if room > len(self._values):
            self._values.resize((room, *self._values.shape[1:]), refcheck=False)


def _spans(starts: Any, lengths: Any) -> Any:
    ends = lengths.cumsum()
    return np.arange(ends[-1]) + (starts - ends + lengths).repeat(lengths)
