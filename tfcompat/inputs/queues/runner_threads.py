"""The threads that fill one queue on demand, for a `private_session`."""

from __future__ import annotations

import collections
import contextlib
import sys
import threading
from typing import Callable, Sequence

from tfcompat.backend import tf

# Takes the thread's slot, under which readers note the record that the thread is at, and the most
# records to enqueue. It returns how many it enqueued.
Job = Callable[[int, int], int]
THREAD_PREFIX = "tfcompat"
_ANY_NUMBER = sys.maxsize


class Runner:
    """Reads only the records that are wanted, until it is told to read ahead.

    After an error it closes the queue, so that earlier records still arrive.
    """

    def __init__(
        self,
        jobs: Sequence[tuple[int, Job]],
        close: Callable[[], object],
        cancel: Callable[[], object],
    ) -> None:
        self.cancel = cancel
        self.reads_ahead = self.is_halted = self.is_abandoned = False
        self.failure: tuple[Exception, int] | None = None
        self.threads: dict[int, threading.Thread] = {}
        self._close = close
        self._lock = threading.Lock()
        # By slot: the jobs that have not ended, and those of them that have no thread just now.
        self._jobs, self._idle = dict(jobs), dict(jobs)
        self._wanted = self._share = 0
        self._first: collections.deque[Job] = collections.deque()

    def want(self, records: int) -> None:
        with self._lock:
            self._wanted += records
            self._share = max(1, records // max(1, len(self._jobs)))
            self._wake()

    def read_ahead(self) -> None:
        with self._lock:
            self.reads_ahead = True
            self._wake()

    def begin_with(self, job: Job) -> bool:
        """Do `job` once, before any further read. False if the queue is closed already."""
        with self._lock:
            self._first.append(job)
            return bool(self._jobs)

    def _wake(self) -> None:
        while self._idle and (self.reads_ahead or self._wanted > 0) and not self.is_abandoned:
            slot = next(iter(self._idle))
            arguments, name = (slot, self._idle.pop(slot)), f"{THREAD_PREFIX}-queue"
            thread = threading.Thread(target=self._work, args=arguments, name=name, daemon=True)
            thread.start()
            self.threads[slot] = thread

    def _work(self, slot: int, own: Job) -> None:
        has_ended = False
        while True:
            with self._lock:
                if self.is_halted or (has_ended and not self._first):
                    is_last = self._retire(slot)
                    break
                most = _ANY_NUMBER if self.reads_ahead else min(self._wanted, self._share)
                if most <= 0:
                    self._idle[slot] = own
                    return
                job = self._first.popleft() if self._first else own
                taken = 0 if self.reads_ahead else most
                self._wanted -= taken
            done = 0
            try:
                done = job(slot, most)
            except (tf.errors.OutOfRangeError, tf.errors.CancelledError):
                has_ended = has_ended or job is own
            except Exception as error:
                with self._lock:
                    self.failure, self.is_halted = self.failure or (error, slot), True
            if taken:
                with self._lock:
                    self._wanted += taken - done
                    self._wake()
        if is_last and not self.is_abandoned:
            with contextlib.suppress(tf.errors.OpError):  # The session is closed already.
                self._close()

    def _retire(self, slot: int) -> bool:
        del self._jobs[slot]
        while self.is_halted and self._idle:
            del self._jobs[self._idle.popitem()[0]]
        return not self._jobs
