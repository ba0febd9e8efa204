"""Sorts rows into the buckets of `tf.contrib.training.bucket`, and enqueues each full batch."""

from __future__ import annotations

from typing import Iterator, NamedTuple, Sequence

import numpy as np

from tfcompat.backend import constant_value
from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.buffers import InOrder
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.column_queue import ColumnQueue
from tfcompat.inputs.queues.rows import Form, Rows
from tfcompat.inputs.vectorize.values import Refused
from tfcompat.types import Array, Operation, Queue, Tensor


class Bucketing(NamedTuple):
    """What `bucket` notes on the op that offers a record to the chosen queue."""

    # The record's, and then the number of its bucket.
    tensors: Sequence[Tensor]
    keep: Tensor
    # That of the first bucket.
    queue: Queue
    # For each bucket: the size of a batch, and the op that moves one to the queue of batches.
    sizes: Sequence[Tensor]
    movers: Sequence[Operation]
    # That queue's size and capacity.
    waiting: Tensor
    capacity: int


class Buckets(ColumnQueue):
    """Nothing takes from it. It feeds the ops that would move a batch from a bucket's queue."""

    def __init__(self, bucketing: Bucketing, forms: Sequence[Form], calls: Calls) -> None:
        super().__init__(bucketing.capacity, None)
        sizes = list(map(constant_value, bucketing.sizes))
        if any(each is None or each < 1 for each in sizes):
            raise Refused("its batch_size is not a constant")
        self._sizes, self._forms, self._calls = list(map(int, sizes)), forms, calls
        self._waiting = bucketing.waiting.name
        self._movers = [(op.name, [each.name for each in op.inputs[2:]]) for op in bucketing.movers]
        self._buckets = [InOrder() for _ in sizes]

    @property
    def room(self) -> int:
        """The thread that moves a batch would hold one more than the queue takes."""
        (waiting,) = self._calls.run({}, [self._waiting], is_brief=True)
        return (self._capacity + 1 - int(waiting)) * min(self._sizes)

    def await_room(self, rows: int, seconds: float) -> None:
        """There is always room for a batch, and `put` waits."""

    def put(self, rows: Rows) -> Rows | None:
        with self._lock:
            if self.is_abandoned:
                return rows
            chosen = rows[-1].values
            for number in np.unique(chosen).tolist():
                if 0 <= number < len(self._buckets):
                    is_chosen = chosen == number
                    self._buckets[number].put([each.where(is_chosen) for each in rows])
            for number in self._filled(chosen):
                batch = self._buckets[number].take(self._sizes[number])
                mover, names = self._movers[number]
                parts = [part for each in map(table.as_batch, batch, self._forms) for part in each]
                self._calls.run(dict(zip(names, parts)), targets=[mover], is_brief=True)
        return None

    def close(self) -> bool:
        """The real queues are to be closed at once."""
        return False

    def abandon(self) -> Iterator[Rows]:
        with self._lock:
            self.is_abandoned = True
        return (each.take(each.size) for each in self._buckets if each.size)

    def _filled(self, chosen: Array) -> list[int]:
        """The bucket of each full batch, in the order of the rows that filled them."""
        ends = []
        for number, (bucket, size) in enumerate(zip(self._buckets, self._sizes)):
            if bucket.size >= size:
                places = np.flatnonzero(chosen == number)
                earlier = bucket.size - len(places)
                ends += [(at, number) for at in places[size - earlier - 1 :: size].tolist()]
        return [number for _, number in sorted(ends)]
