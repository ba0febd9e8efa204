"""A queue of whole columns.

TensorFlow's queues allocate each component of each element, and can pad or join sparse tensors
only element by element. That costs more than reading and parsing do.
"""

from __future__ import annotations

import threading
import time
from typing import Callable, Iterator, Sequence

from tfcompat.backend import tf
from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.buffers import AtRandom, InOrder, Repeatably
from tfcompat.inputs.queues.rows import Rows

_CLEARED_AT_ONCE = 256


class ColumnQueue:
    """With `kept_back`, it shuffles, and keeps that many rows until it is closed.

    With a `seed`, the batches depend only on the order of the rows, and not on when they came.
    """

    def __init__(self, capacity: int, kept_back: int | None, seed: Sequence[int] = ()) -> None:
        self._capacity, self._kept_back = capacity, kept_back or 0
        self._store: InOrder | AtRandom = InOrder()
        if kept_back is not None:
            self._store = Repeatably(capacity, kept_back, seed) if seed else AtRandom(capacity)
        # The rows that a batch has taken so far, and how many more it is waiting for.
        self._started, self._wanted = InOrder(), 0
        self._lock, self._taking = threading.Lock(), threading.Lock()
        self._has_room, self._has_rows = map(threading.Condition, [self._lock] * 2)
        # How much room each waiting thread is worth waking for.
        self._awaited: list[int] = []
        self.is_closed = self.is_abandoned = False

    @property
    def size(self) -> int:
        return self._store.size

    @property
    def room(self) -> int:
        return self._capacity - self._store.size + self._wanted

    def await_room(self, rows: int, seconds: float) -> None:
        """For up to half of what can be free, and no longer than until a batch waits."""
        with self._lock:
            self._await_room(max(1, min(rows, (self._capacity - self._kept_back) // 2)), seconds)

    def put(self, rows: Rows) -> Rows | None:
        """Wait until all of `rows` are in. If it is abandoned first, give back the rest."""
        start, end = 0, table.count(rows)
        with self._lock:
            while start < end:
                self._await_room(1)
                if self.is_closed:
                    raise tf.errors.CancelledError(None, None, "Enqueue operation was cancelled")
                if self.is_abandoned:
                    return table.between(rows, start, end)
                # A shuffle must not draw on more rows than its capacity.
                is_in_order = isinstance(self._store, InOrder)
                stop = min(end, start + (self.room if is_in_order else self._capacity - self.size))
                self._store.put(rows if stop - start == end else table.between(rows, start, stop))
                start = stop
                if self._wanted:
                    self._serve_the_batch()
                    if not self._wanted:
                        self._has_rows.notify()
        return None

    def take(self, count: int, may_be_short: bool, timeout: Callable[[], float]) -> Rows | None:
        """A batch, or None if the column queue will never have one. A timeout of 0 means none."""
        with self._taking, self._lock:
            try:
                if not (self.is_abandoned or self._started.size) and self._ready(count) == count:
                    return self._store.take(count)
                return self._gather(count, may_be_short, timeout)
            finally:
                self._wanted = 0
                if self._awaited and self.room >= min(self._awaited):
                    self._has_room.notify_all()

    def drop_the_started_batch(self) -> None:
        with self._lock:
            self._started = InOrder()

    def close(self) -> bool:
        """False if it is too late: the real queue has taken over."""
        with self._lock:
            self.is_closed = not self.is_abandoned or self.is_closed
            self._wake_all()
            return not self.is_abandoned

    def abandon(self) -> Iterator[Rows]:
        """Serve nobody again, and give what is left, in order."""
        with self._lock:
            self.is_abandoned = True
            self._wake_all()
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

    def _await_room(self, rows: int, seconds: float | None = None) -> None:
        self._awaited.append(rows)
        try:
            self._has_room.wait_for(
                lambda: self.room >= rows or self._wanted or self._is_over(), seconds
            )
        finally:
            self._awaited.remove(rows)

    def _ready(self, count: int) -> int:
        """How many of `count` rows can be taken now."""
        if isinstance(self._store, Repeatably):
            return self._store.ready(count, self.is_closed)
        return max(0, min(count, self.size - (0 if self.is_closed else self._kept_back)))

    def _serve_the_batch(self) -> None:
        while True:
            ready = self._ready(self._wanted)
            if not ready:
                return
            store = self._store
            pieces = store.take_pieces(ready) if isinstance(store, InOrder) else [store.take(ready)]
            for piece in pieces:
                self._started.put(piece)
            self._wanted -= ready

    def _gather(self, count: int, may_be_short: bool, timeout: Callable[[], float]) -> Rows | None:
        self._wanted, deadline = max(0, count - self._started.size), None
        while not self.is_abandoned:
            self._serve_the_batch()
            have = min(count, self._started.size)
            if have == count or (self.is_closed and have and may_be_short):
                # Shuffled rows have just been copied.
                return self._started.take(have, are_views=isinstance(self._store, InOrder))
            if self.is_closed:
                break
            deadline = deadline or time.monotonic() + (timeout() or threading.TIMEOUT_MAX / 2)
            self._has_room.notify_all()
            if not self._has_rows.wait(max(0, deadline - time.monotonic())) and self._wanted:
                raise tf.errors.DeadlineExceededError(None, None, "Timed out waiting for a batch")
        return None

    def _wake_all(self) -> None:
        self._has_room.notify_all()
        self._has_rows.notify_all()
