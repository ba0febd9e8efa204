"""An eager pipeline: its graph, the records that its reads have taken, and running parts of it."""

from __future__ import annotations

import functools
import threading
import weakref
from typing import Any, Callable, Iterable, Mapping, Sequence

import numpy as np

from tfcompat.errors import GraphNeededError
from tfcompat.inputs.eager import blame, draws, scope
from tfcompat.inputs.eager.engine import Engine, Job, Runner
from tfcompat.inputs.eager.record_graph import RecordGraph
from tfcompat.inputs.eager.waiting import Interruptible
from tfcompat.inputs.graph_walk import ancestors, is_queue
from tfcompat.namespace.backend import context, private, tf

_MAIN_SLOT = 0
_TAKE_NOTHING = ("QueueClose", "QueueEnqueue", "QueueIsClosed", "QueueSize")


class _Latest(threading.local):
    pipeline: Callable[[], Pipeline | None] = staticmethod(lambda: None)


_latest = _Latest()


def joinable() -> Pipeline:
    """The pipeline for a new producer or queue. Those made together share one, to be joined."""
    graph = scope.active_graph()
    pipeline = graph.pipeline if graph is not None else _latest.pipeline()
    if pipeline is None or (pipeline.has_delivered and graph is None):
        pipeline = Pipeline()
        _latest.pipeline = weakref.ref(pipeline)
    else:
        _seed(pipeline.graph)
    return pipeline


def finish_building() -> None:
    """Leave the record scope, and stop waiting for the batches of earlier reads."""
    scope.leave()
    _latest.pipeline = lambda: None


def awaiting_a_batch() -> Pipeline | None:
    pipeline = _latest.pipeline()
    return pipeline if pipeline is not None and pipeline.open_reads else None


def owner(records: Sequence[Any]) -> Pipeline:
    pipelines = {tensor.op.graph.pipeline for tensor in records}
    if len(pipelines) > 1:
        raise GraphNeededError(
            "These records come from two pipelines, one made after the other was drawn from."
        )
    return pipelines.pop() if pipelines else Pipeline()


class Pipeline:
    def __init__(self) -> None:
        self.graph = RecordGraph(self)
        with self.graph.building():
            self.slot = tf.placeholder_with_default(np.int64(_MAIN_SLOT), [], "slot")
        _seed(self.graph)
        self.has_delivered = False
        self.evaluations = 0
        # Names of ops: the parts of each read that no batch has taken, and all that runners use.
        self.open_reads: list[set[str]] = []
        self.consumed: set[str] = set()
        # Reads that have not happened yet, in order: the name of the source, and their tensors.
        self.put_off: list[tuple[str, list[Any]]] = []
        # By the name of a read op: says where the read was, given an error and a thread's slot.
        self.locators: dict[str, Callable[[Any, int], str]] = {}
        # Whatever else must live exactly as long as the pipeline: readers, reads and streams.
        self.belongings: dict[Any, Any] = {}
        # Outputs of stateful ops that have run once for eager code, or the error that they raised.
        self._held: dict[str, Any] = {}
        self._unspent: set[str] = set()
        self._engine: Engine | None = None
        self._runners: dict[Any, tuple[Runner, list[Any]]] = {}
        self._initialised: set[Any] = set()
        self._plans: dict[Any, Callable[..., Any]] = {}
        self._lock = threading.RLock()

    def hold(self, tensors: Sequence[Any], defer_errors: bool) -> None:
        """Take the next record for a new read, as eager code expects, and keep it for its batch."""
        fresh = self._fresh_state(tensors)
        try:
            self._evaluate(tensors)
        except tf.errors.OpError as error:
            if not defer_errors:
                raise
            self._keep(fresh, [blame.with_note(error, "")] * len(fresh))

    def catch_up(self, handle: Any) -> None:
        """Make the reads from `handle` that were put off."""
        for entry in [each for each in self.put_off if each[0] == handle.name]:
            self._make_up_to(entry)

    def _make_up_to(self, last: tuple[str, list[Any]]) -> None:
        while any(each is last for each in self.put_off):
            at = next(at for at, each in enumerate(self.put_off) if each[0] == last[0])
            self._evaluate(self.put_off.pop(at)[1])

    def evaluate(self, tensor: Any) -> Any:
        """The eager value of `tensor` for the records that its reads hold."""
        if tensor.op.varies_by_record:
            self.has_delivered = True
            self.evaluations += 1
            self.open_reads.clear()
            draws.note_draw(is_first=True)
            needed = set(ancestors([tensor.op])) if self.put_off else set()
            for entry in [each for each in self.put_off if any(p.op in needed for p in each[1])]:
                self._make_up_to(entry)
        (value,) = draws.as_eager(self._evaluate([tensor]), [tensor.dtype.base_dtype])
        if not tensor.op.varies_by_record and not self.is_frozen([tensor.op]):
            draws.mark_constant(value)
        return value

    def perform(self, op: Any) -> None:
        self._evaluate(op.outputs, [op] if not op.outputs else [])

    def advance(self, tensors: Sequence[Any], ops: Sequence[Any] = ()) -> list[Any]:
        """Run as a session does, except that held records come first."""
        self.has_delivered = True
        self.open_reads.clear()
        self.put_off.clear()
        return self._run(tensors, ops, self._spend(tensors, ops))

    def plan(
        self, tensors: Sequence[Any], ops: Sequence[Any] = (), feeds: Sequence[str] = ()
    ) -> Callable[..., Any]:
        """A function that takes values for `feeds`, runs `ops`, and returns those of `tensors`."""
        key = tuple(each.name for each in tensors), tuple(op.name for op in ops), tuple(feeds)
        with self._lock:
            if key not in self._plans:
                needed = ancestors([*(each.op for each in tensors), *ops], set(feeds))
                upstream = self._start_runners(needed)
                call = Interruptible(self._prepare(key[2], key[0], key[1]))
                self._plans[key] = functools.partial(self._call, call, needed, upstream)
            return self._plans[key]

    def runner_of(self, queue_op: Any) -> list[Any]:
        runners = self.graph.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
        return [runner for runner in runners if runner.queue.queue_ref.op is queue_op]

    def is_frozen(self, ops: Iterable[Any]) -> bool:
        return any(op.name in self.graph.frozen for op in ancestors(ops))

    def _evaluate(self, tensors: Sequence[Any], ops: Sequence[Any] = ()) -> list[Any]:
        fresh = self._fresh_state(tensors, ops)
        values = self._run([*fresh, *tensors], ops, self._held_for(tensors, ops, self._held))
        self._keep(fresh, values)
        return values[len(fresh) :]

    def _fresh_state(self, tensors: Sequence[Any], ops: Sequence[Any] = ()) -> list[Any]:
        """The stateful outputs that `tensors` need, and that have no value yet."""
        roots = [each.op for each in tensors if each.name not in self._held]
        return [
            tensor
            for op in ancestors([*roots, *ops], self._held)
            if _changes_state(op) and op._get_control_flow_context() is None
            for tensor in op.outputs
            if tensor.dtype not in (tf.resource, tf.variant) and not tensor.dtype._is_ref_dtype
        ]

    def _keep(self, tensors: Sequence[Any], values: Sequence[Any]) -> None:
        self._held.update((tensor.name, value) for tensor, value in zip(tensors, values))
        self._unspent.update(tensor.name for tensor in tensors)

    def _held_for(self, tensors: Sequence[Any], ops: Sequence[Any], among: Any) -> dict[str, Any]:
        roots = [each.op for each in tensors if each.name not in among]
        inputs = [tensor for op in ancestors([*roots, *ops], among) for tensor in op.inputs]
        return {
            each.name: self._held[each.name] for each in (*tensors, *inputs) if each.name in among
        }

    def _spend(self, tensors: Sequence[Any], ops: Sequence[Any]) -> dict[str, Any]:
        """The held values that a run has yet to see. No later run will see them."""
        with self._lock:
            if not self._unspent:
                return {}
            held = self._held_for(tensors, ops, self._unspent)
            for op in ancestors([*(each.op for each in tensors), *ops]):
                self._unspent.difference_update(tensor.name for tensor in op.outputs)
            return held

    def _run(self, tensors: Sequence[Any], ops: Sequence[Any], fed: Mapping[str, Any]) -> list[Any]:
        _raise_held_error(fed.values())
        wanted = list({each.name: each for each in tensors if each.name not in fed}.values())
        values = dict(fed)
        if wanted or ops:
            computed = self.plan(wanted, ops, list(fed))(*fed.values())
            values.update((each.name, _as_array(value)) for each, value in zip(wanted, computed))
        return [values[each.name] for each in tensors]

    def _prepare(self, feeds: Sequence[str], fetches: Sequence[str], targets: Sequence[str]) -> Any:
        if self._engine is None:
            self._engine = Engine(self.graph)
        collection = self.graph.get_collection
        variables = collection(tf.GraphKeys.LOCAL_VARIABLES) + collection(
            tf.GraphKeys.GLOBAL_VARIABLES
        )
        for group in (
            [each.initializer for each in variables],
            collection(tf.GraphKeys.TABLE_INITIALIZERS),
        ):
            new = [op for op in group if op not in self._initialised]
            if new:
                self._engine.prepare([], [], [op.name for op in new])()
                self._initialised.update(new)
        return self._engine.prepare(feeds, fetches, targets)

    def _start_runners(self, needed: Sequence[Any]) -> list[tuple[Runner, list[Any]]]:
        """Start the runners that `needed` waits on. Those furthest upstream come first."""
        upstream = []
        for runner in (each for op in needed if is_queue(op) for each in self._feeding(op, needed)):
            if runner not in self._runners:
                self._start(runner)
            upstream += self.belongings[runner, "upstream"] + [self._runners[runner]]
        return upstream

    def _feeding(self, queue_op: Any, needed: Sequence[Any]) -> list[Any]:
        is_taken_from = any(
            not op.type.startswith(_TAKE_NOTHING) and any(each.op is queue_op for each in op.inputs)
            for op in needed
        )
        return self.runner_of(queue_op) if is_taken_from else []

    def _start(self, runner: Any) -> None:
        # The enqueue of a `maybe_batch` is the tensor of a `cond`.
        enqueue_ops = [getattr(each, "op", each) for each in runner.enqueue_ops]
        needed = ancestors(enqueue_ops)
        if any(op.name in self.graph.writes for op in needed):
            raise GraphNeededError("An eager variable or table cannot be updated for each record.")
        own_queue = runner.queue.queue_ref.op
        upstream = self._start_runners([op for op in needed if op is not own_queue])
        enqueues = {op: self._job_step(op, {}) for op in dict.fromkeys(enqueue_ops)}
        jobs = []
        for op in enqueue_ops:
            held = self._spend([], [op])
            jobs.append(Job(enqueues[op], self._job_step(op, held) if held else None))
        self.consumed.update(op.name for op in needed if op is not own_queue)
        self.open_reads = [parts for parts in self.open_reads if parts.isdisjoint(self.consumed)]
        close, cancel = (
            self._prepare([], [], [op.name]) for op in (runner.close_op, runner.cancel_op)
        )
        assert self._engine is not None
        self.belongings[runner, "upstream"] = upstream
        self._runners[runner] = self._engine.start(jobs, close, cancel), needed

    def _job_step(self, op: Any, held: Mapping[str, Any]) -> Callable[[int], Any]:
        call = self._prepare([self.slot.name, *held], [], [op.name])
        return functools.partial(_step, call, list(held.values()))

    def _call(
        self, call: Any, needed: list[Any], upstream: list[tuple[Runner, list[Any]]], *values: Any
    ) -> Any:
        try:
            return call(*values)
        except tf.errors.OutOfRangeError as end:
            for runner, runner_ops in upstream:
                if runner.failure is not None:
                    error = self._blamed(*runner.failure, runner_ops)
                    error.tfcompat_from_a_runner = True
                    runner.failure = error, runner.failure[1]
                    raise blame.with_note(error, "") from None
            raise blame.with_note(end, "") from None
        except tf.errors.OpError as error:
            raise self._blamed(error, _MAIN_SLOT, needed) from None

    def _blamed(self, error: Any, slot: int, needed: Sequence[Any]) -> Any:
        error = self.belongings.get("bridged error", error)
        if not isinstance(error, tf.errors.OpError) or hasattr(error, "tfcompat_names_its_file"):
            return error
        locators = [self.locators[op.name] for op in ancestors(needed) if op.name in self.locators]
        notes = dict.fromkeys(filter(None, (locate(error, slot) for locate in locators)))
        noted = blame.with_note(error, " or ".join(notes))
        noted.tfcompat_names_its_file = True
        return noted


def _changes_state(op: Any) -> bool:
    if op.op_def.is_stateful or any(argument.is_ref for argument in op.op_def.input_arg):
        return True
    # `limit_epochs` counts by way of a control dependency, which feeding the count does not cut.
    return any("CountUpTo" in each.type for each in op.control_inputs)


def _step(call: Any, held: list[Any], slot: int) -> None:
    if held:
        _raise_held_error(held)
    call(np.array(slot, np.int64), *held)


def _raise_held_error(values: Iterable[Any]) -> None:
    for value in values:
        if isinstance(value, Exception):
            raise blame.with_note(value, "")


def _as_array(value: Any) -> Any:
    return np.asarray(value, object if isinstance(value, bytes) else None)


def _seed(graph: Any) -> None:
    """Follow `tf.set_random_seed`, without drawing the numbers that an earlier pipeline drew."""
    graph.seed = context.global_seed()
    if graph.seed is not None:
        first_op_seed = context.internal_operation_seed() // 2
        counters = getattr(private("framework.random_seed"), "_graph_to_seed_dict", None)
        if counters is not None:
            counters[graph] = first_op_seed
        else:
            graph._next_id_counter = first_op_seed
