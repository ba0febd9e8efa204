"""What a runner's threads do in place of running their enqueue op.

Chunks are read one at a time, computed side by side, and delivered in the order of their reads.
No more is read than the queue has room for, plus the one record that each thread would hold. A
chunk that fails goes to a backlog, from which the program's own ops take one record in each step.
"""

from __future__ import annotations

import collections
import functools
import os
import threading
import time
from typing import Callable, Mapping, NamedTuple

import numpy as np

from tfcompat.backend import native_threads, tf
from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.chunk_ops import ChunkOps
from tfcompat.inputs.queues.rows import Column, Rows
from tfcompat.inputs.queues.runner_analysis import VARYING
from tfcompat.inputs.queues.sink import Sink
from tfcompat.inputs.queues.sources import Fetched, Source, Staged
from tfcompat.inputs.vectorize.python_calls import seconds_a_call
from tfcompat.types import Array

# With fewer records, the calls for a chunk cost more than they save.
SMALLEST_CHUNK = 8
_LARGEST_CHUNK = 1024
# A chunk's ops hold it several times over, so the larger size needs a large column queue.
_CHUNK_BYTES, _MOST_CHUNK_BYTES, _COPIES_OF_A_CHUNK = 4 * 2**20, 16 * 2**20, 3
# The time for such a record goes in the ops themselves, so a long chunk would only take memory.
_LARGE_RECORD, _LARGE_CHUNKS_A_QUEUE = 64 * 1024, 32
_CHUNK_SECONDS = 0.1
# Records that take this long are worth sharing between the cores, in chunks that are not too short.
_BUSY_SECONDS, _SHORTEST_SHARE_SECONDS = 4e-6, 1e-3
_FAILING = "its records fail when they are computed together"
_STARVED = "its records arrive one at a time; feeding them with enqueue_many would speed it up"
_SLOW = "its time goes in the Python function, which its threads call side by side"
_SLOW_SECONDS = 1e-3
# How much each sign of a reason weighs. Each chunk without the sign takes 1 away.
_WEIGHTS, _MOST_DOUBT = {_FAILING: 2, _STARVED: 0.1, _SLOW: 2}, 6
_CHUNKS_BEFORE_ADVICE, _AMPLE_CAPACITY = 300, 512
_PATIENCE_SECONDS = 0.02
_Feeds = Mapping[str, Array]


class Limits(NamedTuple):
    threads: int
    largest: int | None = None
    # For records that may wait for the program, which may itself wait for a batch: the rows that
    # the queue keeps back, and the size of a batch. No chunk then goes past the end of a batch.
    batches: tuple[int, int] | None = None


class ChunkWorker:
    """`explain` is given each later verdict."""

    def __init__(
        self,
        ops: ChunkOps,
        calls: Calls,
        sink: Sink,
        limits: Limits,
        explain: Callable[[str], None],
    ) -> None:
        self._ops, self._calls, self._sink, self._explain = ops, calls, sink, explain
        threads, largest, self._batches = limits
        self._threads = threads
        self._source = Source(ops, calls)
        self._largest = min(largest or _LARGEST_CHUNK, _LARGEST_CHUNK)
        # The first record shows how large they are.
        self._limit = 1
        self._lane_count = 2 if ops.has_a_loop else max(2, min(threads, os.cpu_count() or 1))
        self._lane_count = 1 if ops.calls_python or self._batches else self._lane_count
        # If so, a kernel that shares out its work only keeps the other threads from theirs.
        self._fills_the_cores = (
            min(threads, self._lane_count) >= (os.cpu_count() or 1)
            and native_threads.are_available()
        )
        self._keeps_to_its_core = False
        self._lanes = threading.Semaphore(self._lane_count)
        self._reading, self._delivering = threading.Lock(), threading.Lock()
        self._latest = threading.Event()
        self._latest.set()
        self._backlog: collections.deque[_Feeds | Rows | Exception] = collections.deque()
        self._numbered = self._lost = self._chunks = 0
        self._most_rows = ops.rows_a_record or 1
        # By the reason to give up, how much speaks for it.
        self._doubts: dict[str, float] = dict.fromkeys(_WEIGHTS, 0.0)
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
            if self._lane_count == 1:
                with self._delivering:
                    pass  # The last record of a failed chunk may still be on its way.
            return self._chunk(extra, most)

    def catch_up(self, extra: _Feeds) -> int:
        """Deliver one record of the backlog, if it has any."""
        with self._delivering:
            if not self._backlog:
                return 0
            record = self._backlog.popleft()
            try:
                self._deliver_one(record, extra)
            except Exception:
                self._lost += not isinstance(record, Exception)
                self._sink.prepare_to_close()
                raise
            return 1

    def _chunk(self, extra: _Feeds, most: int) -> int:
        delivered = 0
        with self._reading:
            count = min(most, self._allowance(), self._until_a_batch())
            available = self._source.available()
            if available is not None:
                self._doubt(_STARVED, available < SMALLEST_CHUNK)
                count = min(count, max(1, available))
            if self._has_given_up:
                self._latest.wait()
                self._sink.use_the_queue()
            if self._backlog or self._has_given_up:
                return 0
            is_a_trickle = (
                count < min(self._limit, SMALLEST_CHUNK) and self._sink.column_queue is None
            )
            if is_a_trickle and self._ops.may_take_turns and not self._batches:
                self._source.lose_track()
                self._calls.run(extra, targets=[self._ops.target])
                return 1
            chunk, error = self._source.take(count)
            if chunk is not None and self._ops.first:
                chunk.feeds = {**chunk.feeds, self._ops.first: np.array(self._numbered, np.int64)}
            self._numbered += chunk.count if chunk else 0
            if chunk is not None and chunk.count == most < _LARGEST_CHUNK:
                self._source.lose_track()  # The reader is free for others until more is wanted.
            earlier, done = self._latest, threading.Event()
            self._latest, reserved = done, count * self._most_rows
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
            records = self._sink.room() // self._most_rows
            return max(1, min(records + self._threads, self._limit))

        is_idle, count = self._latest.is_set(), allowed()
        if count < self._limit and not is_idle:
            self._latest.wait()
            count = allowed()
        column_queue = self._sink.column_queue
        if count < self._limit and column_queue is not None:
            column_queue.await_room(self._limit * self._most_rows, _PATIENCE_SECONDS)
            count = allowed()
        return count

    def _until_a_batch(self) -> int:
        if self._batches is None:
            return _LARGEST_CHUNK
        kept_back, size = self._batches
        spare = (self._numbered - self._lost) * self._most_rows - kept_back
        missing = size - (spare % size if spare > 0 else spare)
        return -(-missing // self._most_rows)

    def _compute(self, chunk: Fetched | Staged) -> Rows | None:
        ops, start = self._ops, time.monotonic()
        try:
            run = functools.partial(self._calls.run, chunk.feeds, ops.results, [chunk.target])
            if self._keeps_to_its_core and chunk.count == self._limit:
                results = native_threads.call_as_a_worker(True, run, True)
            else:
                results = run(not ops.has_a_loop)
        except tf.errors.OpError:
            rows = None
        else:
            size = max(chunk.bytes, sum(each.nbytes for each in results))
            seconds = (time.monotonic() - start) / chunk.count
            self._size_chunks(size // chunk.count, seconds)
            if ops.calls_python and self._threads > 1:
                # A chunk ends only with its slowest call, which leaves the other threads idle.
                self._doubt(_SLOW, sum(map(seconds_a_call, ops.tokens)) > _SLOW_SECONDS)
            self._advise()
            parts = iter(results)
            columns = [
                Column(next(parts), next(parts) if each else None) for each in ops.are_ragged
            ]
            rows = self._as_rows(columns, next(parts, None))
        self._doubt(_FAILING, rows is None)
        return rows

    def _as_rows(self, columns: list[Column], keep: Array) -> Rows | None:
        """None if the queue would refuse them."""
        many = self._ops.rows_a_record
        if many == VARYING:
            return self._as_varying_rows(columns, keep)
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

    def _as_varying_rows(self, columns: list[Column], keep: Array) -> Rows | None:
        forms = [table.Form((None, *(each.shape or ()))) for each in self._ops.forms]
        lists = [each for each in map(table.in_form, columns, forms) if each is not None]
        if len(lists) < len(forms) or any(
            (each.lengths != lists[0].lengths).any() for each in lists
        ):
            return None
        self._most_rows = max(self._most_rows, int(lists[0].lengths.max()))
        return [Column((each if keep is None else each.where(keep)).values) for each in lists]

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
        if self._ops.has_a_loop and self._threads == 1:  # The loop can still use other cores.
            fitting = max(fitting, min(4 * (os.cpu_count() or 1), self._sink.capacity // 4))
        limits = [8 * self._limit, self._largest, fitting]
        self._keeps_to_its_core = self._fills_the_cores and seconds_a_record > _BUSY_SECONDS
        if self._keeps_to_its_core:  # A chunk that took all the room would leave the others idle.
            shortest = int(_SHORTEST_SHARE_SECONDS / seconds_a_record)
            limits.append(max(self._sink.spare_capacity // self._lane_count, shortest))
        if self._ops.has_a_loop or self._ops.calls_python:
            # No record arrives, and no thread can stop, until its whole chunk is done.
            limits.append(max(2 * self._threads, int(_CHUNK_SECONDS / (seconds_a_record + 1e-9))))
        self._limit = max(1, min(limits))

    def _doubt(self, reason: str, has_a_sign: bool) -> None:
        """Give up chunks, if signs of `reason` keep coming."""
        doubt = max(0, self._doubts[reason] + (_WEIGHTS[reason] if has_a_sign else -1))
        self._doubts[reason] = doubt
        # The program's own seeded ops would start from their first numbers again.
        if doubt > _MOST_DOUBT and not (self._has_given_up or self._ops.first):
            self._has_given_up = True
            self._explain(f"not sped up: {reason}")

    def _advise(self) -> None:
        self._chunks += 1
        room = self._sink.spare_capacity
        if self._chunks == _CHUNKS_BEFORE_ADVICE and 4 * room <= min(self._limit, _AMPLE_CAPACITY):
            capacity = self._sink.capacity - room + _AMPLE_CAPACITY
            self._explain(f"{self._ops.verdict}; with capacity={capacity} it would be faster still")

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
