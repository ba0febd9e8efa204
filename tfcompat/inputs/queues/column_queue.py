"""A queue of whole columns.

TensorFlow's queues allocate each component of each element, and can pad or join sparse tensors
only element by element. That costs more than reading and parsing do.
"""

from __future__ import annotations

import threading
import time
from typing import Callable, Iterator

from tfcompat.backend import tf
from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.buffers import AtRandom, InOrder
from tfcompat.inputs.queues.rows import Rows

_CLEARED_AT_ONCE = 256


class ColumnQueue:
    """With `kept_back`, it shuffles, and keeps that many rows until it is closed."""

    def __init__(self, capacity: int, kept_back: int | None) -> None:
        self._capacity, self._kept_back = capacity, kept_back or 0
        self._store = InOrder() if kept_back is None else AtRandom(capacity)
        # The rows that a batch has taken so far, and how many more it is waiting for.
        self._started, self._wanted = InOrder(), 0
        self._changed = threading.Condition(threading.Lock())
        self._taking = threading.Lock()
        self.is_closed = self.is_abandoned = False

    @property
    def size(self) -> int:
        return self._store.size

    @property
    def room(self) -> int:
        return self._capacity - self._store.size + self._wanted

    def await_room(self, rows: int, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.room >= rows or self._is_over(), seconds)

    def put(self, rows: Rows) -> Rows | None:
        """Wait until all of `rows` are in. If it is abandoned first, give back the rest."""
        start, end = 0, table.count(rows)
        with self._changed:
            while start < end:
                self._changed.wait_for(lambda: self.size < self._capacity or self._is_over())
                if self.is_closed:
                    raise tf.errors.CancelledError(None, None, "Enqueue operation was cancelled")
                if self.is_abandoned:
                    return table.between(rows, start, end)
                stop = min(end, start + self._capacity - self.size)
                self._store.put(rows if stop - start == end else table.between(rows, start, stop))
                start = stop
                self._changed.notify_all()
        return None

    def take(self, count: int, may_be_short: bool, timeout: Callable[[], float]) -> Rows | None:
        """A batch, or None if the column queue will never have one. A timeout of 0 means none."""
        deadline = None
        with self._taking, self._changed:
            while not self.is_abandoned:
                missing = count - self._started.size
                ready = min(missing, self.size - (0 if self.is_closed else self._kept_back))
                if ready > 0:
                    self._changed.notify_all()
                    if ready == count:
                        return self._store.take(count)
                    self._started.put(self._store.take(ready))
                have = min(count, self._started.size)
                if have == count or (self.is_closed and have and may_be_short):
                    return self._started.take(have)
                if self.is_closed:
                    break
                deadline = deadline or time.monotonic() + (timeout() or threading.TIMEOUT_MAX / 2)
                self._await_rows(count - have, deadline)
        return None

    def drop_the_started_batch(self) -> None:
        with self._changed:
            self._started = InOrder()

    def close(self) -> bool:
        """False if it is too late: the real queue has taken over."""
        with self._changed:
            self.is_closed = not self.is_abandoned or self.is_closed
            self._changed.notify_all()
            return not self.is_abandoned

    def abandon(self) -> Iterator[Rows]:
        """Serve nobody again, and give what is left, in order."""
        with self._changed:
            self.is_abandoned = True
            self._changed.notify_all()
        # Nothing would take the rows of an unfinished last batch that the queue has no room for.
        left = self._capacity if self.is_closed else self._started.size + self.size
        for store in (self._started, self._store):
            while store.size and left:
                count = min(store.size, left, _CLEARED_AT_ONCE)
                left -= count
                yield store.take(count)
        self._store = self._started = InOrder()

    def _is_over(self) -> bool:
        return self.is_closed or self.is_abandoned

    def _await_rows(self, count: int, deadline: float) -> None:
        self._wanted = count
        try:
            if not self._changed.wait(max(0, deadline - time.monotonic())):
                raise tf.errors.DeadlineExceededError(None, None, "Timed out waiting for a batch")
        finally:
            self._wanted = 0
