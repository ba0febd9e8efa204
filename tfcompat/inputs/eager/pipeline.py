"""An eager pipeline: its graph, and the values that eager code asks of it."""

from __future__ import annotations

import threading
import weakref
from typing import Any, Callable, Hashable, Iterable, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.backend.graph_scope import follow_global_seed
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.eager import error_location, provenance, scope
from tfcompat.inputs.eager.executor import Executor
from tfcompat.inputs.eager.prefetched import Prefetched, raise_any_error
from tfcompat.inputs.eager.record_graph import RecordGraph
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.inputs.queues.calls import as_array
from tfcompat.types import Array, Operation, Tensor


class _Latest(threading.local):
    pipeline: Callable[[], Pipeline | None] = staticmethod(lambda: None)


_latest = _Latest()
_READ_AHEAD = (
    "A loop asked for the value of a record, but its batch call has already read all the records "
    "that are left. Look at the batch instead."
)
# A program that asks for more values than this has done with its read.
_MOST_LOOKS_BEFORE_A_BATCH = 64


def joinable() -> Pipeline:
    """The pipeline for a new producer or queue. Those made together share one, to be joined."""
    graph = scope.active_graph()
    pipeline = graph.pipeline if graph is not None else _latest.pipeline()
    if pipeline is None or (pipeline.has_delivered and graph is None):
        pipeline = Pipeline()
        _latest.pipeline = weakref.ref(pipeline)
    else:
        follow_global_seed(pipeline.graph)
    return pipeline


def finish_building() -> None:
    """Leave the record scope, and stop waiting for the batches of earlier reads."""
    scope.leave()
    _latest.pipeline = lambda: None


def awaiting_a_batch() -> Pipeline | None:
    pipeline = _latest.pipeline()
    if pipeline is None or pipeline.looks > _MOST_LOOKS_BEFORE_A_BATCH:
        return None
    consumed = pipeline.executor.consumed
    pipeline.open_reads = [parts for parts in pipeline.open_reads if parts.isdisjoint(consumed)]
    return pipeline if pipeline.open_reads else None


def owner(records: Sequence[Tensor]) -> Pipeline:
    pipelines = {tensor.op.graph.pipeline for tensor in records}
    if len(pipelines) > 1:
        raise GraphNeededError(
            "These records come from two pipelines, one made after the other was drawn from."
        )
    return pipelines.pop() if pipelines else Pipeline()


class Pipeline:
    def __init__(self) -> None:
        self.graph = RecordGraph(self)
        self._prefetched = Prefetched()
        self.executor = Executor(self.graph, self._prefetched)
        follow_global_seed(self.graph)
        self.has_delivered = False
        # The values of records that eager code has asked for: in all, and since the last read.
        self.evaluations = self.looks = 0
        # For each read that may yet be batched, the names of the ops of its parts.
        self.open_reads: list[set[str]] = []
        # Reads that have not happened yet, in order: the name of the source, and their tensors.
        self.put_off: list[tuple[str, list[Tensor]]] = []
        # Whatever else must live exactly as long as the pipeline: readers, reads and streams.
        self.belongings: dict[Hashable, Any] = {}
        self.last_call: Any = None
        self.lock = threading.RLock()

    def hold(self, tensors: Sequence[Tensor], defer_errors: bool) -> None:
        """Take the next record for a new read, as eager code expects, and keep it for its batch."""
        try:
            self._evaluate(tensors)
        except tf.errors.OpError as error:
            if not defer_errors:
                raise
            missing = self._prefetched.missing(tensors)
            self._prefetched.keep(missing, [error_location.with_note(error, "")] * len(missing))

    def catch_up(self, handle: Tensor) -> None:
        """Make the reads from `handle` that were put off."""
        for entry in [each for each in self.put_off if each[0] == handle.name]:
            self._catch_up_to(entry)

    def evaluate(self, tensor: Tensor) -> Tensor:
        """The eager value of `tensor` for the records that its reads hold."""
        if tensor.op.varies_by_record:
            self.has_delivered = True
            self.evaluations += 1
            self.looks += 1
            provenance.note_draw(is_first=True)
            needed = set(ancestors([tensor.op])) if self.put_off else set()
            for entry in [each for each in self.put_off if any(p.op in needed for p in each[1])]:
                self._catch_up_to(entry)
        (value,) = provenance.as_eager(self._evaluate([tensor]), [tensor.dtype.base_dtype])
        if not tensor.op.varies_by_record and not self.is_frozen([tensor.op]):
            provenance.mark_constant(value)
        return value

    def perform(self, op: Operation) -> None:
        self._evaluate(op.outputs, [op] if not op.outputs else [])

    def advance(self, tensors: Sequence[Tensor], ops: Sequence[Operation] = ()) -> list[Array]:
        """Run as a session does, except that prefetched records come first."""
        self.has_delivered = True
        self.open_reads.clear()
        self.put_off.clear()
        return self._run(tensors, ops, self._prefetched.spend(tensors, ops))

    def merge_into(
        self,
        queue: Operation,
        records: Sequence[Tensor],
        counterparts: Mapping[Operation, Operation],
    ) -> None:
        """The batch `queue` has `counterparts` of the ops behind `records`, and serves both."""
        self.open_reads.clear()
        feeds = self._prefetched.spend(records, [])
        names = {
            a.name: b.name
            for op, counterpart in counterparts.items()
            for a, b in zip(op.outputs, counterpart.outputs)
        }
        record = {names.get(name, name): value for name, value in feeds.items()}
        if record and not self.executor.put_first(queue, record):
            raise GraphNeededError(_READ_AHEAD)

    def is_frozen(self, ops: Iterable[Operation]) -> bool:
        return any(op.name in self.graph.frozen for op in ancestors(ops))

    def _catch_up_to(self, last: tuple[str, list[Tensor]]) -> None:
        while any(each is last for each in self.put_off):
            at = next(at for at, each in enumerate(self.put_off) if each[0] == last[0])
            self._evaluate(self.put_off.pop(at)[1])

    def _evaluate(self, tensors: Sequence[Tensor], ops: Sequence[Operation] = ()) -> list[Array]:
        missing = self._prefetched.missing(tensors, ops)
        try:
            values = self._run([*missing, *tensors], ops, self._prefetched.feeds(tensors, ops))
        except tf.errors.OutOfRangeError:
            needed = ancestors([*(each.op for each in tensors), *ops])
            if any(hasattr(op, "repeats_a_batched_read") for op in needed):
                if self.executor.batches_read_ahead(needed):
                    raise GraphNeededError(_READ_AHEAD) from None
            raise
        self._prefetched.keep(missing, values)
        return values[len(missing) :]

    def _run(
        self, tensors: Sequence[Tensor], ops: Sequence[Operation], fed: Mapping[str, Array]
    ) -> list[Array]:
        raise_any_error(fed.values())
        wanted = list({each.name: each for each in tensors if each.name not in fed}.values())
        values = dict(fed)
        if wanted or ops:
            computed = self.executor.plan(wanted, ops, list(fed))(*fed.values())
            values.update((each.name, as_array(value)) for each, value in zip(wanted, computed))
        return [values[each.name] for each in tensors]
