"""The session of a pipeline that no program sees: that of eager mode, or of `tfcompat.dataset`.

It starts the threads of the pipeline's queue runners, and stops them.
"""

from __future__ import annotations

import functools
import gc
import itertools
import os
import threading
import weakref
from typing import Any, Callable, Iterable, Sequence

from tfcompat.backend import members, tf
from tfcompat.backend.native_errors import recovering
from tfcompat.core.patching import Function
from tfcompat.inputs.queues import sessions, wrappers
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.runner_threads import THREAD_PREFIX, Job, Runner
from tfcompat.types import Array, Graph, QueueRunner, Structure, Tensor

_JOIN_SECONDS = 1.0
# Graphs are cyclic, and Python's full collections are rare in a process as large as TensorFlow's.
_SESSIONS_BETWEEN_COLLECTIONS = 8


class PrivateSession(tf.Session):
    """Works in chunks without `install`, which a TF2 host does not get."""

    _call_tf_sessionrun = wrappers.routing(recovering(members.unpatched_run()))
    _extend_graph = wrappers.settling(members.unpatched_extend())
    close = wrappers.closing(tf.Session.close)
    # The plans of `patches.runs` would keep the graph alive.
    tfcompat_plans = None
    _following: weakref.WeakSet[PrivateSession] = weakref.WeakSet()
    _collect_at = _SESSIONS_BETWEEN_COLLECTIONS

    def __init__(self, graph: Graph) -> None:
        config = tf.ConfigProto(
            device_count={"GPU": 0},
            allow_soft_placement=True,
            # A pool of its own: a pipeline fed by another blocks a thread while it waits.
            use_per_session_threads=True,
        )
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        super().__init__(graph=graph, config=config)
        self.coordinator = tf.train.Coordinator()
        self._coordinated: list[threading.Thread] = []
        self._on_demand: list[Runner] = []
        self._prepared: list[Function] = []
        self._process, self._slots = os.getpid(), itertools.count(1)

    @classmethod
    def following(cls, graph: Graph) -> PrivateSession:
        """One whose threads do not keep `graph` alive, and that stops when that is collected."""
        if len(cls._following) >= cls._collect_at:
            gc.collect()
            cls._collect_at = 2 * len(cls._following) + _SESSIONS_BETWEEN_COLLECTIONS
        session = cls(graph)
        members.hold_graph_weakly(session)
        cls._following.add(session)
        weakref.finalize(graph, session._abandon)
        return session

    def make_callable(self, fetches: Structure, *args: Any, **kwargs: Any) -> Callable[..., object]:
        """Only runners call this."""
        step = sessions.step_for(self, fetches)
        if isinstance(step, sessions.Step):
            return step
        return super().make_callable(step, *args, **kwargs)

    def fetcher(self, tensors: Sequence[Tensor]) -> Callable[[], list[Array]]:
        self._extend_graph()
        outputs = list(map(members.native_output, tensors))
        return functools.partial(self._call_tf_sessionrun, None, {}, outputs, [], None)

    def calls(self) -> Calls:
        """For the ops that the graph has now."""

        def prepare(*names: Any) -> Callable[..., list[Array]]:
            self._prepared.append(sessions.prepare(self, *names))
            return recovering(self._prepared[-1])

        self._extend_graph()
        return Calls(prepare)

    def start(self, runners: Sequence[QueueRunner]) -> None:
        """Fill their queues from TensorFlow's threads, since a subclass may feed from Python."""
        for runner in runners:
            sessions.speed_up(runner, self)
        for runner in runners:
            threads = runner.create_threads(self, self.coordinator, daemon=True, start=True)
            self._coordinated += threads

    def start_on_demand(
        self, jobs: Sequence[Job], close: Callable[[], object], cancel: Callable[[], object]
    ) -> Runner:
        """Fill a queue from threads of our own, which read only as many records as are wanted."""
        runner = Runner([(next(self._slots), job) for job in jobs], close, cancel)
        self._on_demand.append(runner)
        return runner

    def stop(self) -> None:
        """End all the threads, and close."""
        if os.getpid() != self._process:
            return  # A forked child has the objects, but none of the threads that closing awaits.
        # Closing alone would end them, but it logs a warning for each thread.
        self.coordinator.request_stop()
        for runner in self._on_demand:
            runner.cancel()
        _join(self._coordinated)
        self.close()
        _join([thread for runner in self._on_demand for thread in list(runner.threads.values())])
        for each in self._prepared:
            members.disown(each)

    def _abandon(self) -> None:
        self._following.discard(self)
        for runner in self._on_demand:
            runner.is_halted = runner.is_abandoned = True
        if threading.current_thread() is threading.main_thread():
            self.stop()
        else:
            # The collector may be running inside one of the steps that closing waits for.
            threading.Thread(target=self.stop, name=f"{THREAD_PREFIX}-stop").start()


def _join(threads: Iterable[threading.Thread]) -> None:
    for thread in threads:
        if thread is not threading.current_thread():
            thread.join(_JOIN_SECONDS)
