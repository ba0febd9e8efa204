"""Where a runner's rows go: to a shelf while that can serve, and else to the real queue."""

from __future__ import annotations

import contextlib
import functools
import threading
from typing import Any, Callable

import numpy as np

from tfcompat.inputs.chunked import rows as table
from tfcompat.inputs.chunked.additions import Additions
from tfcompat.inputs.chunked.calls import Calls
from tfcompat.inputs.chunked.filler import Filler
from tfcompat.inputs.chunked.rows import Rows
from tfcompat.inputs.chunked.shelf import Shelf
from tfcompat.namespace.backend import tf

_LARGE_QUEUE_BYTES = 2**24


class Outlet:
    def __init__(
        self, additions: Additions, calls: Calls, capacity: int, shelf: Shelf | None
    ) -> None:
        self._additions, self._calls, self.capacity = additions, calls, capacity
        self.shelf = shelf
        # Rows that have been read and are not in the queue yet.
        self._reserved = 0
        self._counting, self._moving = threading.Lock(), threading.Lock()
        self._close_queue: Callable[[], Any] | None = None
        self._filler: Filler | None = None

    @property
    def takes_chunks(self) -> bool:
        return self.shelf is not None or self._additions.enqueue_many is not None

    def room(self) -> int:
        reserved, shelf = self._reserved, self.shelf
        if shelf is not None:
            return shelf.room - reserved
        return self.capacity - self.queued() - reserved

    def queued(self) -> int:
        return int(self._calls.run({}, [self._additions.size], is_brief=True)[0])

    def reserve(self, rows: int) -> None:
        with self._counting:
            self._reserved += rows

    def put(self, rows: Rows) -> None:
        shelf = self.shelf
        rest = rows if shelf is None else shelf.put(rows)
        if rest is not None:
            self.use_the_queue()
            self._enqueue(rest)

    def close(self, close_queue: Callable[[], Any], cancels: bool) -> None:
        """A closed queue would not take what is on the shelf, so it may be closed later."""
        shelf, self._close_queue = self.shelf, close_queue
        if shelf is None or not shelf.close():
            if not cancels:
                self.use_the_queue()
            close_queue()

    def use_the_queue(self) -> None:
        """Move everything to the real queue, for good."""
        with self._moving:
            shelf = self.shelf
            if shelf is None:
                return
            try:
                with contextlib.suppress(tf.errors.CancelledError):
                    for rows in shelf.abandon():
                        self._enqueue(rows)
                    if shelf.is_closed and self._close_queue is not None:
                        self._close_queue()
            finally:
                self.shelf = None

    def _enqueue(self, rows: Rows) -> None:
        additions = self._additions
        if additions.enqueue_many is not None and all(each.lengths is None for each in rows):
            names, op = additions.enqueue_many
            feeds = {name: each.values for name, each in zip(names, rows)}
            size = sum(table.size_in_bytes(each.values[:1]) for each in rows) * self.capacity
            if size < _LARGE_QUEUE_BYTES:
                self._calls.run(feeds, targets=[op])
            else:
                self._filler = self._filler or Filler()
                self._filler.run(functools.partial(self._calls.run, feeds, (), [op], is_brief=True))
            return
        for row in zip(*map(table.one_by_one, rows, additions.forms)):
            feeds = dict.fromkeys(additions.keep, np.array(True))
            for names, parts in zip(additions.roots, row):
                feeds.update(zip(names, parts))
            self._calls.run(feeds, targets=[additions.target])
