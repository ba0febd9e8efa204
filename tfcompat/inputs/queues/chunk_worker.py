"""What a runner's threads do in place of running their enqueue op.

Chunks are read one at a time, computed side by side, and delivered in the order of their reads.
No more is read than the queue has room for, plus the one record that each thread would hold. A
chunk that fails goes to a backlog, from which the program's own ops take one record in each step.
"""

from __future__ import annotations

import collections
import os
import threading
import time
from typing import Callable, Mapping

import numpy as np

from tfcompat.backend import tf
from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.chunk_ops import ChunkOps
from tfcompat.inputs.queues.rows import Column, Rows
from tfcompat.inputs.queues.sink import Sink
from tfcompat.inputs.queues.sources import Fetched, Source, Staged
from tfcompat.types import Array

# With fewer records, the calls for a chunk cost more than they save.
SMALLEST_CHUNK = 8
_LARGEST_CHUNK = 1024
# A chunk's ops hold it several times over, so the larger size needs a large column queue.
_CHUNK_BYTES, _MOST_CHUNK_BYTES, _COPIES_OF_A_CHUNK = 4 * 2**20, 16 * 2**20, 3
# The time for such a record goes in the ops themselves, so a long chunk would only take memory.
_LARGE_RECORD, _LARGE_CHUNKS_A_QUEUE = 64 * 1024, 32
_CHUNK_SECONDS = 0.1
_FAILURES_ALLOWED = 3
_PATIENCE_SECONDS = 0.02
_Feeds = Mapping[str, Array]


class ChunkWorker:
    """`largest` limits a chunk, and `on_giving_up` is told why chunks are no longer used."""

    def __init__(
        self,
        ops: ChunkOps,
        calls: Calls,
        sink: Sink,
        threads: int,
        largest: int | None,
        on_giving_up: Callable[[str], None],
    ) -> None:
        self._ops, self._calls, self._sink = ops, calls, sink
        self._threads, self._on_giving_up = threads, on_giving_up
        self._source = Source(ops, calls)
        self._largest = min(largest or _LARGEST_CHUNK, _LARGEST_CHUNK)
        # The first record shows how large they are.
        self._limit = 1
        self._lane_count = 2 if ops.has_a_loop else max(2, min(threads, os.cpu_count() or 1))
        self._lane_count = 1 if ops.calls_python else self._lane_count
        self._lanes = threading.Semaphore(self._lane_count)
        self._reading, self._delivering = threading.Lock(), threading.Lock()
        self._latest = threading.Event()
        self._latest.set()
        self._backlog: collections.deque[_Feeds | Rows | Exception] = collections.deque()
        self._failures = self._numbered = 0
        self._has_given_up = False

    def begin_with(self, record: _Feeds | Exception) -> None:
        self._backlog.append(record)
        self._numbered += 1

    def step(self, extra: _Feeds, most: int = _LARGEST_CHUNK) -> int:
        """Deliver up to `most` records, and say how many. The program's own ops are fed `extra`."""
        if self._backlog:
            return self.catch_up(extra)
        if self._has_given_up or not (self._sink.takes_chunks or self._ops.first):
            self._latest.wait()
            if self._backlog:
                return 0
            self._calls.run(extra, targets=[self._ops.target])
            return 1
        with self._lanes:
            if self._ops.calls_python:
                with self._delivering:
                    pass  # The last of a failed chunk's calls may not have been replayed yet.
            return self._chunk(extra, most)

    def catch_up(self, extra: _Feeds) -> int:
        """Deliver one record of the backlog, if it has any."""
        with self._delivering:
            if not self._backlog:
                return 0
            self._deliver_one(self._backlog.popleft(), extra)
            return 1

    def _chunk(self, extra: _Feeds, most: int) -> int:
        delivered = 0
        with self._reading:
            count = min(most, self._allowance())
            if self._backlog or self._has_given_up:
                return 0
            is_a_trickle = (
                count < min(self._limit, SMALLEST_CHUNK) and self._sink.column_queue is None
            )
            if is_a_trickle and self._ops.may_take_turns:
                self._source.lose_track()
                self._calls.run(extra, targets=[self._ops.target])
                return 1
            chunk, error = self._source.take(count)
            if chunk is not None and self._ops.first:
                chunk.feeds = {**chunk.feeds, self._ops.first: np.array(self._numbered, np.int64)}
                self._numbered += chunk.count
            if chunk is not None and chunk.count == most < _LARGEST_CHUNK:
                self._source.lose_track()  # The reader is free for others until more is wanted.
            earlier, done = self._latest, threading.Event()
            self._latest, reserved = done, count * (self._ops.rows_a_record or 1)
            self._sink.reserve(reserved)
        try:
            rows = None if chunk is None else self._compute(chunk)
            earlier.wait()
            with self._delivering:
                if rows is None:
                    self._backlog.extend(self._singly(chunk) if chunk else ())
                elif self._backlog:
                    places = range(table.count(rows))
                    self._backlog.extend(table.between(rows, at, at + 1) for at in places)
                else:
                    self._sink.put(rows)
                    delivered = table.count(rows)
                self._backlog.extend([error] if error else [])
            if self._has_given_up:
                self._sink.use_the_queue()
        finally:
            self._sink.reserve(-reserved)
            done.set()
        return delivered

    def _allowance(self) -> int:
        """How many records to read now. If it is less than a chunk, none is on its way."""

        def allowed() -> int:
            records = self._sink.room() // (self._ops.rows_a_record or 1)
            return max(1, min(records + self._threads, self._limit))

        is_idle, count = self._latest.is_set(), allowed()
        if count < self._limit and not is_idle:
            self._latest.wait()
            count = allowed()
        column_queue = self._sink.column_queue
        if count < min(self._limit, SMALLEST_CHUNK) and column_queue is not None:
            column_queue.await_room(SMALLEST_CHUNK, _PATIENCE_SECONDS)
            count = allowed()
        return count

    def _compute(self, chunk: Fetched | Staged) -> Rows | None:
        ops, start = self._ops, time.monotonic()
        try:
            results = self._calls.run(chunk.feeds, ops.results, [chunk.target], not ops.has_a_loop)
        except tf.errors.OpError:
            rows = None
        else:
            size = max(chunk.bytes, sum(each.nbytes for each in results))
            self._size_chunks(size // chunk.count, (time.monotonic() - start) / chunk.count)
            parts = iter(results)
            columns = [
                Column(next(parts), next(parts) if each else None) for each in ops.are_ragged
            ]
            rows = self._as_rows(columns, next(parts, None))
        self._failures = max(0, self._failures + (2 if rows is None else -1))
        # The program's own seeded ops would start from their first numbers again.
        if self._failures > 2 * _FAILURES_ALLOWED and not ops.first:
            self._give_up("its records fail when they are computed together")
        return rows

    def _as_rows(self, columns: list[Column], keep: Array) -> Rows | None:
        """None if the queue would refuse them."""
        many = self._ops.rows_a_record
        if many is not None:
            if any(
                each.lengths is not None or each.values.shape[1:2] != (many,) for each in columns
            ):
                return None
            count = many * table.count(columns)
            columns = [
                Column(each.values.reshape(count, *each.values.shape[2:])) for each in columns
            ]
        if keep is not None:
            columns = [each.where(keep.repeat(many or 1)) for each in columns]
        formed = list(map(table.in_form, columns, self._ops.forms))
        if any(each is None for each in formed):
            return None
        return (
            columns
            if self._sink.column_queue is None
            else [each for each in formed if each is not None]
        )

    def _size_chunks(self, bytes_a_record: int, seconds_a_record: float) -> None:
        size = max(self._ops.bytes_a_record, bytes_a_record)
        column_bytes = 0 if self._sink.column_queue is None else self._sink.capacity * size
        share = column_bytes // (_COPIES_OF_A_CHUNK * self._lane_count)
        chunk_bytes = min(max(_CHUNK_BYTES, share), _MOST_CHUNK_BYTES)
        fitting = chunk_bytes // (size + 1)
        if size > _LARGE_RECORD:
            fitting = min(_CHUNK_BYTES // size, self._sink.capacity // _LARGE_CHUNKS_A_QUEUE)
        # Each of the program's threads would hold a record, however large.
        fitting = max(fitting, -(-self._threads // self._lane_count))
        limits = [8 * self._limit, self._largest, fitting]
        if self._ops.has_a_loop or self._ops.calls_python:
            # No record arrives, and no thread can stop, until its whole chunk is done.
            limits.append(max(2 * self._threads, int(_CHUNK_SECONDS / (seconds_a_record + 1e-9))))
        self._limit = max(1, min(limits))

    def _give_up(self, reason: str) -> None:
        if not self._has_given_up:
            self._has_given_up = True
            self._on_giving_up(reason)

    def _singly(self, chunk: Fetched | Staged) -> list[_Feeds]:
        draws = self._ops.draws
        columns = dict(zip(draws, self._calls.run(chunk.feeds, list(draws.values()))))
        columns.update(zip(self._ops.source, chunk.records()))
        return [
            {name: each[at, ...] for name, each in columns.items()} for at in range(chunk.count)
        ]

    def _deliver_one(self, record: _Feeds | Rows | Exception, extra: _Feeds) -> None:
        if isinstance(record, Exception):
            raise record
        if isinstance(record, list):
            self._sink.put(record)
            return
        ops, feeds = self._ops, {**extra, **record}
        if self._sink.column_queue is not None:
            names = [name for each in ops.roots for name in each] + ops.keep
            feeds = dict(zip(names, self._calls.run(feeds, names)))
            columns = [Column(feeds[each[len(each) // 2]][None]) for each in ops.roots]
            keep = feeds[ops.keep[0]][None] if ops.keep else None
            rows = self._as_rows(columns, keep)
            if rows is not None:
                self._sink.put(rows)
                return
            self._sink.use_the_queue()
        self._calls.run(feeds, targets=[ops.target])
