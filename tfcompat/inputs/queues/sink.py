"""Where a runner's rows go: to a column queue while that can serve, and else to the real queue."""

from __future__ import annotations

import contextlib
import functools
import threading
from typing import Callable

import numpy as np

from tfcompat.backend import tf
from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.buckets import Buckets
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.chunk_ops import ChunkOps
from tfcompat.inputs.queues.column_queue import ColumnQueue
from tfcompat.inputs.queues.filler import Filler
from tfcompat.inputs.queues.rows import Rows

_LARGE_QUEUE_BYTES = 2**24


class Sink:
    def __init__(
        self,
        ops: ChunkOps,
        calls: Calls,
        capacity: int,
        kept_back: int,
        column_queue: ColumnQueue | None,
    ) -> None:
        self._ops, self._calls, self.capacity = ops, calls, capacity
        self.column_queue, self.spare_capacity = column_queue, capacity - kept_back
        # Rows that have been read and are not in the queue yet.
        self._reserved = 0
        self._counting, self._moving = threading.Lock(), threading.Lock()
        self._close_queue: Callable[[], object] | None = None
        self._filler: Filler | None = None

    @property
    def takes_chunks(self) -> bool:
        return self.column_queue is not None or self._ops.enqueue_many is not None

    def room(self) -> int:
        reserved, column_queue = self._reserved, self.column_queue
        if column_queue is not None:
            return column_queue.room - reserved
        return self.capacity - self.queued() - reserved

    def queued(self) -> int:
        return int(self._calls.run({}, [self._ops.size], is_brief=True)[0])

    def reserve(self, rows: int) -> None:
        with self._counting:
            self._reserved += rows

    def put(self, rows: Rows) -> None:
        column_queue = self.column_queue
        rest = rows if column_queue is None else column_queue.put(rows)
        if rest is not None:
            self.use_the_queue()
            self._enqueue(rest)

    def close(self, close_queue: Callable[[], object], cancels: bool) -> None:
        """A closed queue would not take what is on the column queue, so it may be closed later."""
        column_queue, self._close_queue = self.column_queue, close_queue
        if column_queue is None or not column_queue.close():
            if not cancels:
                self.use_the_queue()
            close_queue()

    def prepare_to_close(self) -> None:
        """A thread is about to end, and nothing tells us when the queues of buckets are closed."""
        if isinstance(self.column_queue, Buckets):
            self.use_the_queue()

    def use_the_queue(self) -> None:
        """Move everything to the real queue, for good."""
        with self._moving:
            column_queue = self.column_queue
            if column_queue is None:
                return
            try:
                with contextlib.suppress(tf.errors.CancelledError):
                    for rows in column_queue.abandon():
                        self._enqueue(rows)
                    if column_queue.is_closed and self._close_queue is not None:
                        self._close_queue()
            finally:
                self.column_queue = None

    def _enqueue(self, rows: Rows) -> None:
        ops = self._ops
        if ops.enqueue_many is not None and all(each.lengths is None for each in rows):
            names, op = ops.enqueue_many
            feeds = {name: each.values for name, each in zip(names, rows)}
            size = sum(table.size_in_bytes(each.values[:1]) for each in rows) * self.capacity
            if size < _LARGE_QUEUE_BYTES:
                self._calls.run(feeds, targets=[op])
            else:
                self._filler = self._filler or Filler()
                self._filler.run(functools.partial(self._calls.run, feeds, (), [op], is_brief=True))
            return
        for row in zip(*map(table.one_by_one, rows, ops.forms)):
            feeds = dict.fromkeys(ops.keep, np.array(True))
            for names, parts in zip(ops.roots, row):
                feeds.update(zip(names, parts))
            self._calls.run(feeds, targets=[ops.target])
