"""Finds, behind one enqueue op, the source of the records and the ops that each goes through."""

from __future__ import annotations

from typing import Any, NamedTuple, Sequence

from tfcompat.backend import members, tf
from tfcompat.inputs.graph_walk import ancestors, is_queue
from tfcompat.inputs.queues.hidden import is_hidden
from tfcompat.inputs.vectorize.program import PY_FUNCS, Program, key
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Operation, QueueRunner, Shape, Tensor

READ, DEQUEUE, NEXT = "ReaderReadV2", "QueueDequeueV2", "IteratorGetNext"
_SOURCES = (READ, DEQUEUE, NEXT)
_TAKE_MANY = ("QueueDequeueManyV2", "QueueDequeueUpToV2", "ReaderReadUpToV2")
# In the place of the number of rows that each record gives.
VARYING = 0
_ENQUEUES = ("QueueEnqueueManyV2", "QueueEnqueueV2")
_AROUND_AN_ENQUEUE = frozenset(
    ["AddSparseToTensorsMap", "Const", "ExpandDims", "Identity", "Merge", "NoOp", "Switch"]
)
_READER_STATE = ("ReaderReset", "ReaderRestoreState", "ReaderSerializeState")
_SUPPLIERS = ("HashTable", "MutableDenseHashTable", "MutableHashTable", "Placeholder", "Var")
_MOST_ELEMENTS_TO_COPY = 1024


class Field(NamedTuple):
    """One component of the queue."""

    # The tensor, or the indices, values and shape of a sparse one.
    tensors: list[Tensor]
    shape: Shape

    @property
    def is_sparse(self) -> bool:
        return len(self.tensors) == 3


class NothingToGain(Refused):
    """The runner is as fast as it would be with our ops."""


class RunnerAnalysis:
    def __init__(self, target: Operation, runners: Sequence[QueueRunner]) -> None:
        """`target` is the enqueue op, or the end of the `cond` around it."""
        self.target = self.enqueue = target
        self.keep: Tensor = None
        # None unless the runner enqueues many.
        self.rows_a_record: int | None = None
        # What `tf.contrib.training.bucket` has noted on the op that chooses a record's queue.
        self.buckets: Any = getattr(target, "buckets", None)
        needed = ancestors([target])
        for op in needed:
            if op.type in _TAKE_MANY:
                taker = "read_up_to" if op.type.startswith("Reader") else describe(op)
                raise NothingToGain(f"{taker} already takes many records at once")
        self.fields = self._fields_of_buckets() if self.buckets else self._fields_of_enqueue(needed)
        self.roots = [tensor for field in self.fields for tensor in field.tensors]
        for tensor in self.roots:
            _refuse_odd_types(tensor)
        self.roots += [] if self.keep is None else [self.keep]
        self.program = Program(self.roots, [], _is_given, ignored=_is_a_note)
        self.sources = list({op: None for op, _ in self.program.given if op.type in _SOURCES})
        for op in set() if self.buckets else set(needed) - set(ancestors(_ops(self.roots))):
            if op.type not in _AROUND_AN_ENQUEUE and op not in (self.enqueue, self.queue):
                raise Refused(f"{describe(op)} runs beside the enqueue")
        self._check_the_sources(runners)
        # The queues that the records, or the names of their files, come from.
        self.upstream = [op.inputs[-1].op for op in self.sources if op.type != NEXT]
        # Whether waiting for those can never mean waiting for the program.
        self.is_self_driven = all(_is_self_driven(each, runners) for each in self.upstream)
        # What makes records of its own accord, and may wait for the program without showing it.
        self.producers = [op for op in self.sources if op.type == NEXT] + self._python_sources()
        if not self.sources and not self.producers:
            raise Refused("it reads no records")

    def _fields_of_enqueue(self, needed: Sequence[Operation]) -> list[Field]:
        enqueues = [op for op in needed if op.type in _ENQUEUES]
        if len(enqueues) != 1:
            raise Refused(f"each step of its runner makes {len(enqueues)} enqueues, and not one")
        self.enqueue = enqueues[0]
        self.queue = self.enqueue.inputs[0].op
        if self.queue.type == "Switch":
            self.keep = self.queue.inputs[1]
            self.queue = self._outside(self.enqueue.inputs[0]).op
        if not is_queue(self.queue) or self.queue.type == "PriorityQueueV2":
            raise Refused(f"{describe(self.queue)} is no plain queue")
        shapes = self.queue.get_attr("shapes") or [None] * len(self.enqueue.inputs)
        fields = [
            Field(self._parts(tensor), tf.TensorShape(shape))
            for tensor, shape in zip(self.enqueue.inputs[1:], shapes)
        ]
        if self.enqueue.type == "QueueEnqueueManyV2":
            self.rows_a_record = _rows_a_record(fields)
        return fields

    def _fields_of_buckets(self) -> list[Field]:
        """The last is the number of the bucket."""
        buckets = self.buckets
        self.queue, self.keep = buckets.queue.queue_ref.op, buckets.keep
        shapes = [*buckets.queue.shapes, tf.TensorShape([])]
        return [Field([each], shape) for each, shape in zip(buckets.tensors, shapes)]

    def _python_sources(self) -> list[Operation]:
        """The `py_func`s that are given nothing of a record."""
        after = set(self.sources)
        found = []
        for op in self.program.ops:
            if not after.isdisjoint([*_ops(op.inputs), *op.control_inputs]):
                after.add(op)
            elif op.type in PY_FUNCS:
                found.append(op)
        return found

    def _outside(self, tensor: Tensor) -> Tensor:
        """What `tensor` is before the `cond` of a `maybe_batch`."""
        if self.keep is None:
            return tensor
        op = tensor.op
        is_switch = op.type == "Switch" and tensor.value_index == 1
        if not is_switch or _plain(op.inputs[1]) is not _plain(self.keep):
            raise Refused(f"{describe(op)} is inside the cond of the enqueue")
        return op.inputs[0]

    def _parts(self, component: Tensor) -> list[Tensor]:
        tensor = self._outside(component)
        handle = tensor.op.inputs[0].op if tensor.op.type == "ExpandDims" else tensor.op
        stores = [each.op for each in handle.inputs] if handle.type == "Merge" else [handle]
        for op in stores:
            if op.type == "AddSparseToTensorsMap":
                return [each if op is handle else self._outside(each) for each in op.inputs]
        return [tensor]

    def _check_the_sources(self, runners: Sequence[QueueRunner]) -> None:
        handles: set[Operation] = set()
        for source in self.sources:
            if source.control_inputs or not all(map(_is_handle, _ops(source.inputs))):
                raise Refused(f"{describe(source)} depends on other ops")
            if not handles.isdisjoint(_ops(source.inputs)):
                raise Refused(f"{describe(source)} is a second read of one source for one record")
            handles.update(_ops(source.inputs))
            for tensor in source.outputs:
                _refuse_odd_types(tensor)
        rivals = {*self.sources, *(op for op in self.program.ops if op.type in PY_FUNCS)}
        for source in self.sources:
            for op in source.inputs[0].consumers() if source.type == READ else ():
                if op.type.startswith(_READER_STATE):
                    raise Refused(f"{describe(op)} uses the reader's position")
                rivals.add(op)
        own = list(map(key, self.enqueue.inputs))
        for target in {each for runner in runners for each in enqueue_ops(runner)}:
            is_ours = target is self.target or (own and list(map(key, target.inputs)) == own)
            if not is_ours and not rivals.isdisjoint(ancestors([target])):
                raise Refused(
                    f"{describe(target)} takes records from the same source; "
                    "a reader for each queue would be sped up"
                )


def takers(queue: Operation) -> list[Operation]:
    """The program's ops that take something from `queue`."""
    users = (op for op in queue.outputs[0].consumers() if not is_hidden(op))
    return [op for op in users if op.type.startswith(("QueueDequeue", "ReaderRead"))]


def queue_of(runner: QueueRunner) -> Operation:
    """The queue's op, which is all that an imported graph has. None for what only acts as one."""
    queue = getattr(runner, "queue", None)
    if isinstance(queue, tf.QueueBase):
        return queue.queue_ref.op
    return queue if isinstance(queue, tf.Operation) else None


def enqueue_ops(runner: QueueRunner) -> list[Operation]:
    """The enqueue of a `maybe_batch` is the tensor of a `cond`."""
    return [getattr(each, "op", each) for each in getattr(runner, "enqueue_ops", ())]


def is_a_pipeline(target: Operation) -> bool:
    """False for the runner of an input producer, which only hands out names or numbers."""
    kinds = ("ReaderRead", "QueueDequeue", "IteratorGetNext", "PyFunc", "EagerPyFunc")
    return any(op.type.startswith(kinds) for op in ancestors([target]))


def _ops(tensors: Sequence[Tensor]) -> list[Operation]:
    return [each.op for each in tensors]


def _refuse_odd_types(tensor: Tensor) -> None:
    if tensor.dtype in (tf.resource, tf.variant) or tensor.dtype.is_quantized:
        raise Refused(f"{describe(tensor.op)} gives values of type {tensor.dtype.name}")


def _rows_a_record(fields: Sequence[Field]) -> int:
    tensors = [field.tensors[0] for field in fields]
    count, *others = {each.shape.as_list()[0] if each.shape.ndims else None for each in tensors}
    is_fixed = count and not others
    if fields[0].shape.ndims is None or not (
        is_fixed or all(each.shape.is_fully_defined() for each in fields)
    ):
        raise Refused("enqueue_many is given rows of unknown shape; set_shape would speed it up")
    return int(count or 0) if is_fixed else VARYING


def _plain(tensor: Tensor) -> Tensor:
    return _plain(tensor.op.inputs[0]) if tensor.op.type == "Identity" else tensor


def _is_handle(op: Operation) -> bool:
    return not op.inputs and not op.control_inputs


def _is_a_note(op: Operation) -> bool:
    """An eager reader notes each key, to name the record in an error. Chunks raise no errors."""
    return hasattr(op, "notes_a_key")


def _is_given(tensor: Tensor) -> bool:
    op = tensor.op
    if op.type == "Const":
        return not op.control_inputs and tensor.shape.num_elements() > _MOST_ELEMENTS_TO_COPY
    is_supplied = op.type.startswith(_SUPPLIERS) and not members.is_reference(tensor.dtype)
    reads_a_reference = op.type == "Identity" and op.inputs[0].op.type == "VariableV2"
    if is_supplied or reads_a_reference:
        return not op.control_inputs and all(
            each.op.type in ("Const", "VariableV2") for each in op.inputs
        )
    return op.type in _SOURCES


def _is_self_driven(
    queue: Operation, runners: Sequence[QueueRunner], path: tuple[Operation, ...] = ()
) -> bool:
    fillers = [each for each in runners if queue_of(each) is queue]
    needed = ancestors(op for runner in fillers for op in enqueue_ops(runner))
    if not fillers or queue in path or any("PyFunc" in op.type or op.type == NEXT for op in needed):
        return False
    upstream = (op for op in needed if is_queue(op) and op is not queue)
    return all(_is_self_driven(each, runners, (*path, queue)) for each in upstream)
