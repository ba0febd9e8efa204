"""Runs parts of a pipeline's graph, with the queue runners that they need."""

from __future__ import annotations

import functools
import threading
from typing import Any, Callable, Hashable, Mapping, NamedTuple, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.eager import error_location
from tfcompat.inputs.eager.prefetched import Prefetched
from tfcompat.inputs.eager.waiting import Interruptible
from tfcompat.inputs.graph_walk import ancestors, is_queue
from tfcompat.inputs.queues.driver import Driver, Step
from tfcompat.inputs.queues.private_session import PrivateSession
from tfcompat.inputs.queues.runner_analysis import enqueue_ops
from tfcompat.inputs.queues.runner_threads import Runner
from tfcompat.types import Array, Graph, Operation, QueueRunner, Tensor

_MAIN_SLOT = 0
_TAKE_NOTHING = ("QueueClose", "QueueEnqueue", "QueueIsClosed", "QueueSize")


class _Started(NamedTuple):
    runner: Runner
    ops: list[Operation]
    targets: list[Operation]
    driver: Driver


class Executor:
    def __init__(self, graph: Graph, prefetched: Prefetched) -> None:
        self._graph, self._prefetched = graph, prefetched
        with graph.building():
            # Tells the running threads apart.
            self.slot = tf.placeholder_with_default(np.int64(_MAIN_SLOT), [], "slot")
        # The names of the ops that runners use.
        self.consumed: set[str] = set()
        # By the name of an op in a read: says where the read was, given an error and a slot.
        self.locators: dict[str, Callable[[tf.errors.OpError, int], str]] = {}
        # What another pipeline raised while feeding this one. `py_func` would lose its class.
        self.relayed_error: Exception | None = None
        self._session: PrivateSession | None = None
        # Each queue runner that has started, after those upstream of it.
        self._chains: dict[QueueRunner, list[_Started]] = {}
        self._batch_queues: set[Operation] = set()
        self._initialised: set[Operation] = set()
        self._plans: dict[Hashable, Callable[..., list[Array]]] = {}
        self._lock = threading.RLock()

    def plan(
        self, tensors: Sequence[Tensor], ops: Sequence[Operation] = (), feeds: Sequence[str] = ()
    ) -> Callable[..., list[Array]]:
        """A function that takes values for `feeds`, runs `ops`, and returns those of `tensors`."""
        key = tuple(feeds), tuple(each.name for each in tensors), tuple(op.name for op in ops)
        with self._lock:
            if key not in self._plans:
                needed = ancestors([*(each.op for each in tensors), *ops], set(feeds))
                upstream = self._start_runners(needed)
                call = Interruptible(self._ready_session().calls().prepared(*key))
                self._plans[key] = functools.partial(self._call, call, needed, upstream)
            return self._plans[key]

    def batches(
        self, queue: Operation, parts: Sequence[Tensor], size: Tensor
    ) -> tuple[Callable[[int], Sequence[Array]], Runner]:
        """For a queue to which nothing else has access: what takes a batch, and what fills it."""
        with self._lock:
            self._batch_queues.add(queue)
            natively = self.plan(parts, feeds=[size.name])
        started = self._filling(queue)
        bypassed = started.driver.batches
        places = [bypassed.places[each.name] for each in parts] if bypassed else []

        def take(count: int) -> Sequence[Array]:
            batch = bypassed.take(count) if bypassed else None
            if batch is None:
                return natively(np.array(count, np.int32))
            return [batch[place] for place in places]

        return take, started.runner

    def put_first(self, queue: Operation, record: dict[str, Array]) -> bool:
        """Give the batch `queue` values that eager code has taken. False if it is too late."""
        started = self._filling(queue)
        for target in started.targets:
            inputs = {each.name for op in ancestors([target], record) for each in op.inputs}
            feeds = {name: record.pop(name) for name in inputs.intersection(record)}
            if feeds and not self._begin_with(started, target, feeds):
                return False
        return True

    def batches_read_ahead(self, ops: Sequence[Operation]) -> bool:
        """Whether a batch queue may hold records that `ops` would otherwise get."""
        fillers = map(self._filling, list(self._batch_queues))
        return any(each.runner.reads_ahead and set(ops) & set(each.ops) for each in fillers)

    def _filling(self, queue: Operation) -> _Started:
        return self._chains[self.runners_of(queue)[0]][-1]

    def runners_of(self, queue_op: Operation) -> list[QueueRunner]:
        known = self._graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
        return [runner for runner in known if runner.queue.queue_ref.op is queue_op]

    def _ready_session(self) -> PrivateSession:
        """The session, with every variable and table that the graph has so far initialised."""
        session = self._session = self._session or PrivateSession.following(self._graph)
        keys, collection = tf.GraphKeys, self._graph.get_collection
        variables = collection(keys.LOCAL_VARIABLES) + collection(keys.GLOBAL_VARIABLES)
        for ops in ([each.initializer for each in variables], collection(keys.TABLE_INITIALIZERS)):
            new = [op for op in ops if op not in self._initialised]
            if new:
                session.calls().run({}, targets=[op.name for op in new])
                self._initialised.update(new)
        return session

    def _start_runners(self, needed: Sequence[Operation]) -> list[_Started]:
        """Start the runners that `needed` waits on. Those furthest upstream come first."""
        takers = (op for op in needed if not op.type.startswith(_TAKE_NOTHING))
        taken_from = {tensor.op for op in takers for tensor in op.inputs}
        upstream = []
        for queue_op in (op for op in needed if is_queue(op) and op in taken_from):
            for runner in self.runners_of(queue_op):
                if runner not in self._chains:
                    self._chains[runner] = self._start(runner)
                upstream += self._chains[runner]
        return upstream

    def _start(self, runner: QueueRunner) -> list[_Started]:
        targets, queue = enqueue_ops(runner), runner.queue.queue_ref.op
        needed = [op for op in ancestors(targets) if op is not queue]
        if any(op.name in self._graph.writes for op in needed):
            raise GraphNeededError("An eager variable or table cannot be updated for each record.")
        upstream = self._start_runners(needed)
        session = self._ready_session()
        others = self._graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
        driver = Driver(runner, others, session.calls, queue in self._batch_queues)
        slot = self.slot.name
        jobs = [functools.partial(_job, driver.step(op, [slot]), slot) for op in targets]
        close, cancel = driver.closer(cancels=False), driver.closer(cancels=True)
        self.consumed.update(op.name for op in needed)
        started = _Started(session.start_on_demand(jobs, close, cancel), needed, targets, driver)
        for op in targets:
            feeds = self._prefetched.spend([], [op])
            if feeds:
                self._begin_with(started, op, feeds)
        if queue not in self._batch_queues:
            started.runner.read_ahead()
        return [*upstream, started]

    def _begin_with(self, started: _Started, target: Operation, feeds: Mapping[str, Array]) -> bool:
        errors = [each for each in feeds.values() if isinstance(each, Exception)]
        record = error_location.with_note(errors[0], "") if errors else feeds
        with self._lock:
            step = started.driver.first_step(target, [self.slot.name], record)
        return not step or started.runner.begin_with(functools.partial(_job, step, self.slot.name))

    def _call(
        self,
        call: Callable[..., list[Array]],
        needed: list[Operation],
        upstream: list[_Started],
        *values: Array,
    ) -> list[Array]:
        try:
            return call(*values)
        except tf.errors.OutOfRangeError as end:
            for runner, runner_ops, _, _ in upstream:
                if runner.failure is not None:
                    error = self._located(*runner.failure, runner_ops)
                    error.tfcompat_from_a_runner = True
                    runner.failure = error, runner.failure[1]
                    raise error_location.with_note(error, "") from None
            raise error_location.with_note(end, "") from None
        except tf.errors.OpError as error:
            raise self._located(error, _MAIN_SLOT, needed) from None

    def _located(self, error: tf.errors.OpError, slot: int, needed: Sequence[Operation]) -> Any:
        error = self.relayed_error or error
        if not isinstance(error, tf.errors.OpError) or hasattr(error, "tfcompat_names_its_file"):
            return error
        locators = [self.locators[op.name] for op in ancestors(needed) if op.name in self.locators]
        notes = dict.fromkeys(filter(None, (locate(error, slot) for locate in locators)))
        noted = error_location.with_note(error, " or ".join(notes))
        noted.tfcompat_names_its_file = True
        return noted


def _job(step: Step, slot_name: str, slot: int, most: int) -> int:
    return step({slot_name: np.array(slot, np.int64)}, most)
