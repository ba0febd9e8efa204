"""Finds, behind one enqueue op, the source of the records and the ops that each goes through."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from tfcompat.backend import members, tf
from tfcompat.inputs.graph_walk import ancestors, is_queue
from tfcompat.inputs.vectorize.program import Program, key
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Operation, QueueRunner, Shape, Tensor

READ, DEQUEUE = "ReaderReadV2", "QueueDequeueV2"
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


class RunnerAnalysis:
    def __init__(self, target: Operation, runners: Sequence[QueueRunner]) -> None:
        """`target` is the enqueue op, or the end of the `cond` around it."""
        needed = ancestors([target])
        enqueues = [op for op in needed if op.type in _ENQUEUES]
        if len(enqueues) != 1:
            raise Refused(f"{describe(target)} does not make exactly one enqueue")
        self.target, self.enqueue = target, enqueues[0]
        self.queue = self.enqueue.inputs[0].op
        self.keep: Tensor = None
        if self.queue.type == "Switch":
            self.keep = self.queue.inputs[1]
            self.queue = self._outside(self.enqueue.inputs[0]).op
        if not is_queue(self.queue) or self.queue.type == "PriorityQueueV2":
            raise Refused(f"{describe(self.queue)} is no plain queue")
        shapes = self.queue.get_attr("shapes") or [None] * len(self.enqueue.inputs)
        self.fields = [
            Field(self._parts(tensor), tf.TensorShape(shape))
            for tensor, shape in zip(self.enqueue.inputs[1:], shapes)
        ]
        for tensor in self.enqueue.inputs[1:]:
            if tensor.dtype in (tf.resource, tf.variant) or tensor.dtype.is_quantized:
                raise Refused(f"{describe(tensor.op)} gives values of type {tensor.dtype.name}")
        self.roots = [tensor for field in self.fields for tensor in field.tensors]
        self.roots += [] if self.keep is None else [self.keep]
        self.program = Program(self.roots, [], _is_given, ignored=_is_a_note)
        self.source = self._only_source()
        self.rows_a_record = self._rows_a_record()
        for op in set(needed) - set(ancestors(each.op for each in self.roots)):
            if op.type not in _AROUND_AN_ENQUEUE and op not in (self.enqueue, self.queue):
                raise Refused(f"{describe(op)} runs beside the enqueue")
        self._refuse_a_shared_source(runners)
        upstream = self.source.inputs[1 if self.source.type == READ else 0].op
        # Whether waiting for more records can never mean waiting for the program.
        self.is_self_driven = _is_self_driven(upstream, runners)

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

    def _only_source(self) -> Operation:
        sources = {op: None for op, _ in self.program.given if op.type in (READ, DEQUEUE)}
        if not sources:
            raise Refused("it reads no records")
        first, *others = sources
        if others:
            raise Refused(f"{describe(others[0])} is a second read for one record")
        if first.control_inputs or not all(_is_handle(each.op) for each in first.inputs):
            raise Refused(f"{describe(first)} depends on other ops")
        return first

    def _rows_a_record(self) -> int | None:
        """None unless the runner enqueues many."""
        if self.enqueue.type == "QueueEnqueueV2":
            return None
        tensors = [field.tensors[0] for field in self.fields]
        counts = {each.shape.as_list()[0] if each.shape.ndims else None for each in tensors}
        if len(counts) > 1 or not all(counts) or self.fields[0].shape.ndims is None:
            raise Refused(f"{describe(self.enqueue)} takes a varying number of rows")
        return counts.pop()

    def _refuse_a_shared_source(self, runners: Sequence[QueueRunner]) -> None:
        rivals = {self.source}
        if self.source.type == READ:
            for op in self.source.inputs[0].consumers():
                if op.type.startswith(_READER_STATE):
                    raise Refused(f"{describe(op)} uses the reader's position")
                rivals.add(op)
        own = list(map(key, self.enqueue.inputs))
        for target in {each for runner in runners for each in enqueue_ops(runner)}:
            is_ours = target is self.target or list(map(key, target.inputs)) == own
            if not is_ours and not rivals.isdisjoint(ancestors([target])):
                raise Refused(f"{describe(target)} takes records from the same source")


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


def _plain(tensor: Tensor) -> Tensor:
    return _plain(tensor.op.inputs[0]) if tensor.op.type == "Identity" else tensor


def _is_handle(op: Operation) -> bool:
    return not op.inputs and not op.control_inputs


def _is_a_note(op: Operation) -> bool:
    """An eager reader notes each key, to name the record in an error. Chunks raise no errors."""
    return hasattr(op, "notes_a_key")


def _is_given(tensor: Tensor) -> bool:
    op = tensor.op
    if op.type == "ReaderReadUpToV2":
        raise Refused(f"{describe(op)} already reads many records")
    if op.type == "Const":
        return not op.control_inputs and tensor.shape.num_elements() > _MOST_ELEMENTS_TO_COPY
    is_supplied = op.type.startswith(_SUPPLIERS) and not members.is_reference(tensor.dtype)
    reads_a_reference = op.type == "Identity" and op.inputs[0].op.type == "VariableV2"
    if is_supplied or reads_a_reference:
        return not op.control_inputs and all(
            each.op.type in ("Const", "VariableV2") for each in op.inputs
        )
    return op.type in (READ, DEQUEUE)


def _is_self_driven(
    queue: Operation, runners: Sequence[QueueRunner], path: tuple[Operation, ...] = ()
) -> bool:
    fillers = [each for each in runners if queue_of(each) is queue]
    needed = ancestors(op for runner in fillers for op in enqueue_ops(runner))
    if not fillers or queue in path or any("PyFunc" in op.type for op in needed):
        return False
    upstream = (op for op in needed if is_queue(op) and op is not queue)
    return all(_is_self_driven(each, runners, (*path, queue)) for each in upstream)
