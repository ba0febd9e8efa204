"""What the threads of one queue runner call in one session, whoever starts them."""

from __future__ import annotations

import functools
from typing import Callable, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.inputs.queues import runners
from tfcompat.inputs.queues.calls import Calls
from tfcompat.types import Array, Operation, QueueRunner

# Takes what to feed, and the most records to enqueue. It returns how many it enqueued.
Step = Callable[[Mapping[str, Array], int], int]


class Driver:
    """Works in chunks where it can. What it returns does not keep the graph alive."""

    def __init__(
        self,
        runner: QueueRunner,
        others: Sequence[QueueRunner],
        calls: Callable[[], Calls],
        may_bypass: bool,
    ) -> None:
        self._runner, self._calls = runner, functools.lru_cache(maxsize=None)(calls)
        chunked = runners.set_up(runner, others, self._calls, may_bypass)
        self.workers, self.sink, self.batches = chunked

    def step(self, target: Operation, fed: Sequence[str]) -> Step:
        """What one thread repeats in the place of the enqueue op. It is given values for `fed`."""
        worker = self.workers.get(target.name)
        return worker.step if worker else self._plain_step(target, fed, {})

    def first_step(
        self, target: Operation, fed: Sequence[str], record: Mapping[str, Array] | Exception
    ) -> Step | None:
        """What enqueues a record that was read elsewhere, or raises the error of that read."""
        worker = self.workers.get(target.name)
        if worker is None:
            if isinstance(record, Exception):
                return functools.partial(_fail, record)
            return self._plain_step(target, fed, record)
        if isinstance(record, tf.errors.OutOfRangeError):
            return None  # The source's own thread will find that it has ended.
        worker.begin_with(record)
        return lambda feeds, most: worker.catch_up(feeds)

    def closer(self, cancels: bool) -> Callable[[], object]:
        """What closes the queue. To cancel is also to refuse the enqueues that are waiting."""
        op = self._runner.cancel_op if cancels else self._runner.close_op
        close = self._calls().prepared((), (), (op.name,), False)
        return close if self.sink is None else functools.partial(self.sink.close, close, cancels)

    def _plain_step(
        self, target: Operation, fed: Sequence[str], record: Mapping[str, Array]
    ) -> Step:
        enqueue = self._calls().prepared((*fed, *record), (), (target.name,), False)
        values = list(record.values())

        def step(feeds: Mapping[str, Array], most: int) -> int:
            enqueue(*feeds.values(), *values)
            return 1

        return step


def _fail(error: Exception, feeds: Mapping[str, Array], most: int) -> int:
    raise error
