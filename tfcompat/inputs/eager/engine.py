"""The session and the threads behind a pipeline.

Nothing here refers to the pipeline's graph, so running threads do not keep it alive. When the
program drops its last tensor, the graph is collected and the engine stops.
"""

from __future__ import annotations

import gc
import itertools
import os
import threading
import weakref
from typing import Any, Callable, Sequence

from tfcompat.backend.native_errors import recovering
from tfcompat.inputs.eager.runner import Job, Runner
from tfcompat.inputs.eager.waiting import THREAD_PREFIX
from tfcompat.inputs.queues import sessions
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.private_session import PrivateSession
from tfcompat.types import Array, Graph

_JOIN_SECONDS = 1.0
# Graphs are cyclic, and Python's full collections are rare in a process as large as TensorFlow's.
_ENGINES_BETWEEN_COLLECTIONS = 8


class Engine:
    _running: weakref.WeakSet[Engine] = weakref.WeakSet()
    _collect_at = _ENGINES_BETWEEN_COLLECTIONS

    def __init__(self, graph: Graph) -> None:
        self._collect_abandoned()
        self._session = PrivateSession(graph)
        self._session._graph = weakref.proxy(graph)
        self._process = os.getpid()
        self._runners: list[Runner] = []
        self._callables: list[Any] = []
        self._slots = itertools.count(1)
        self._running.add(self)
        weakref.finalize(graph, self._stop)

    def prepare(
        self, feeds: Sequence[str], fetches: Sequence[str], targets: Sequence[str]
    ) -> Callable[..., list[Array]]:
        self._session._extend_graph()
        return self._prepare_known_ops(feeds, fetches, targets)

    def calls(self) -> Calls:
        """For the ops that the graph has now."""
        self._session._extend_graph()
        return Calls(self._prepare_known_ops)

    def _prepare_known_ops(self, *names: Any) -> Callable[..., list[Array]]:
        self._callables.append(sessions.prepare(self._session, *names))
        return recovering(self._callables[-1])

    def runner(
        self, jobs: Sequence[Job], close: Callable[[], object], cancel: Callable[[], object]
    ) -> Runner:
        runner = Runner([(next(self._slots), job) for job in jobs], close, cancel)
        self._runners.append(runner)
        return runner

    def _stop(self) -> None:
        self._running.discard(self)
        if os.getpid() != self._process:
            return  # A forked child has the objects, but none of the threads that closing awaits.
        for runner in self._runners:
            runner.is_halted = runner.is_abandoned = True
        if threading.current_thread() is threading.main_thread():
            self._close()
        else:
            # The collector may be running inside one of the steps that closing waits for.
            threading.Thread(target=self._close, name=f"{THREAD_PREFIX}-stop").start()

    def _close(self) -> None:
        for runner in self._runners:
            runner.cancel()  # Closing the session would do, but it logs a warning for each thread.
        self._session.close()
        for runner in self._runners:
            for thread in list(runner.threads.values()):
                thread.join(_JOIN_SECONDS)
        for each in self._callables:
            each._handle = None  # Older releases would hand it back to the closed session.

    @classmethod
    def _collect_abandoned(cls) -> None:
        if len(cls._running) >= cls._collect_at:
            gc.collect()
            cls._collect_at = 2 * len(cls._running) + _ENGINES_BETWEEN_COLLECTIONS
