"""Takes a chunk of records from the program's reader or queue."""

from __future__ import annotations

import contextlib
import functools
import itertools
import secrets
from typing import Any, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.chunk_ops import ChunkOps
from tfcompat.inputs.queues.rereading import file_of, read_again
from tfcompat.inputs.queues.rows import size_in_bytes
from tfcompat.types import Array


class Fetched:
    """Records that Python holds: for each output of the source, an array with a row for each."""

    def __init__(self, ops: ChunkOps, arrays: Sequence[Array]) -> None:
        self._arrays = arrays
        self.count, self.bytes = len(arrays[0]), sum(map(size_in_bytes, arrays))
        self.feeds, self.target = dict(zip(ops.records, arrays)), ops.checks

    def records(self) -> Sequence[Array]:
        return self._arrays


class Staged:
    """Records that stay in the session, which saves making a Python object of each."""

    def __init__(self, ops: ChunkOps, calls: Calls, ticket: Array, sizes: Sequence[Array]) -> None:
        staging: Any = ops.staging
        self.count, self.bytes = map(int, sizes)
        self.feeds, self.target = {staging.ticket: ticket}, ops.release
        self.records = functools.partial(calls.run, self.feeds, staging.records)


class Source:
    """Not thread-safe."""

    def __init__(self, ops: ChunkOps, calls: Calls) -> None:
        self._ops, self._calls = ops, calls
        self._staging: Any = ops.staging
        # Sessions on one server share their staging area.
        self._tickets = itertools.count(secrets.randbits(62))
        # For a reader: the last key, whether its file may have more, and the reader's count.
        self._key, self._is_in_a_file, self._produced = b"", False, 0

    def lose_track(self) -> None:
        """Somebody else is about to read."""
        self._key, self._is_in_a_file = b"", False

    def available(self) -> int | None:
        """How many records can be taken without waiting for the program. None means any."""
        name = self._staging and self._staging.available
        return int(self._calls.run({}, [name], is_brief=True)[0]) if name else None

    def take(self, count: int) -> tuple[Fetched | Staged | None, Exception | None]:
        """Up to `count` records, and the error that came after them."""
        if self._staging is None:
            return Fetched(self._ops, [np.zeros(count, bool)]), None
        if self._is_in_a_file:
            return self._read_on(count)
        if self._ops.reader is not None:
            return self._one_by_one(count)
        try:
            return self._stage(count)[0], None
        except tf.errors.OpError as error:
            return self._before_the_error(), error

    def _before_the_error(self) -> Staged | None:
        if self._staging.loop_end is None:
            return None
        with contextlib.suppress(tf.errors.CancelledError):
            chunk, _ = self._stage(0, count_name=self._staging.loop_end)
            if chunk.count:
                return chunk
            chunk.records()
        return None

    def _stage(self, count: int, *others: str, count_name: str = "") -> tuple[Staged, list[Array]]:
        staging, ticket = self._staging, np.array(next(self._tickets), np.int64)
        feeds = {staging.ticket: ticket, count_name or staging.wanted: np.array(count, np.int64)}
        taken, size, *rest = self._calls.run(feeds, [*staging.take, *others], is_brief=True)
        return Staged(self._ops, self._calls, ticket, (taken, size)), rest

    def _one_by_one(self, count: int) -> tuple[Fetched | None, Exception | None]:
        records: list[list[Array]] = []
        failure = None
        try:
            while len(records) < count and not self._is_in_a_file:
                records.append(self._one())
                if not self._ops.is_self_driven:
                    break
        except tf.errors.OpError as error:
            failure = error
        return self._fetched([np.stack(each) for each in zip(*records)]), failure

    def _one(self) -> list[Array]:
        """The program's own op opens each file. A second record shows that the file has more."""
        names = self._ops.source
        *record, produced = self._calls.run({}, [*names, self._staging.produced[1]], is_brief=True)
        last, self._key, self._produced = self._key, record[0].item(), int(produced)
        self._is_in_a_file = last != self._key and file_of(last) == file_of(self._key)
        return record

    def _read_on(self, count: int) -> tuple[Fetched | Staged | None, Exception | None]:
        staging, self._is_in_a_file = self._staging, False
        try:
            chunk, (key, produced) = self._stage(count, staging.last_key, staging.produced[2])
        except tf.errors.OutOfRangeError:
            return None, None  # The file ended with the last chunk.
        except (tf.errors.CancelledError, tf.errors.DeadlineExceededError) as error:
            return None, error
        except tf.errors.OpError as error:
            lost = int(self._calls.run({}, staging.produced[:1])[0]) - self._produced
            return self._fetched(read_again(self._ops.reader, self._key, lost)), error
        self._is_in_a_file = chunk.count == count
        self._key, self._produced = key.item() if self._is_in_a_file else b"", int(produced)
        return chunk, None

    def _fetched(self, arrays: Sequence[Array]) -> Fetched | None:
        return Fetched(self._ops, arrays) if arrays else None
