"""Loops over the records of a chunk."""

from __future__ import annotations

import os
from typing import Callable, NamedTuple, Sequence, Tuple, Union

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.inputs.vectorize import seeds
from tfcompat.inputs.vectorize.program import PY_FUNCS, RANDOM_OPS
from tfcompat.inputs.vectorize.site import Job, copy_op
from tfcompat.inputs.vectorize.values import Ragged, Stacked, Value, splits_of
from tfcompat.types import DType, Operation, Shape, Tensor

CORES = os.cpu_count() or 1
# A number, or a vector with one for each record.
Size = Union[int, Tensor]
# Takes the arguments of a slice. Gives a part that contains it, and where that part begins.
Window = Callable[["Record", Tensor, Tensor], Tuple[Tensor, Tensor]]


class Deferred(NamedTuple):
    """Values that are computed one at a time, in the loop that needs them."""

    make: Callable[[Record], Tensor]
    sizes: list[Size]
    window: Window | None = None

    @property
    def can_stack(self) -> bool:
        return all(isinstance(each, int) for each in self.sizes)


class Record:
    """One turn of a loop."""

    def __init__(self, job: Job, at: Tensor) -> None:
        self._job, self._at = job, at
        self._made: dict[object, Tensor] = {}
        # What must run although it gives no result.
        self.effects: list[Operation] = []

    def pick(self, value: Value) -> Tensor:
        if isinstance(value, Deferred):
            if value.make not in self._made:
                self._made[value.make] = value.make(self)
            return self._made[value.make]
        if isinstance(value, Stacked):
            return tf.gather(value.tensor, self._at)
        if isinstance(value, Ragged):
            start, end = (tf.gather(value.splits, each) for each in (self._at, self._at + 1))
            return value.flat[start:end]
        return value

    def compute(self, op: Operation, inputs: Sequence[Value]) -> Tensor:
        return self.run(op, inputs).outputs[0]

    def run(
        self, op: Operation, values: Sequence[Value], after: Sequence[Operation] = ()
    ) -> Operation:
        """What `op` does for this record. A plain tensor among `values` is taken as it is."""
        window = getattr(values[0], "window", None) if op.type == "Slice" else None
        if window and values[0].make not in self._made and op.inputs[1].dtype == tf.int32:
            begin, size = map(self.pick, values[1:])
            part, origin = window(self, begin, size)
            values = [part, begin - origin, size]
        inputs = list(map(self.pick, values))
        with tf.control_dependencies(after):
            return self._copy(op, inputs)

    def _copy(self, op: Operation, inputs: Sequence[Tensor]) -> Operation:
        if op.type in PY_FUNCS and self._job.python:
            return self._job.python.for_one(op, inputs)
        if op.type not in RANDOM_OPS or not seeds.of(op):
            return copy_op(op, inputs)
        if op.type not in seeds.COUNTED:
            return copy_op(op, inputs, seed=0, seed2=0)
        return seeds.for_one(op, self._job.first + tf.cast(self._at, tf.int64), inputs).op


class Result(NamedTuple):
    dtype: DType
    shape: Shape
    is_ragged: bool = False


def each_record(
    job: Job,
    compute: Callable[[Record], Sequence[Tensor]],
    results: Sequence[Result],
    threads: int = 1,
) -> list[Value]:
    """What `compute` gives, for all the records."""
    job.needs_fallback = True
    arrays, effects = [], []
    for dtype, shape, is_ragged in results:
        shape = [None, *shape[1:]] if is_ragged else shape
        arrays.append(
            tf.TensorArray(dtype, job.count, infer_shape=not is_ragged, element_shape=shape)
        )
        if is_ragged:
            arrays.append(tf.TensorArray(tf.int32, job.count, element_shape=[]))

    def body(at: Tensor, arrays: list[tf.TensorArray]) -> tuple[Tensor, list[tf.TensorArray]]:
        record, written = Record(job, at), []
        for tensor, result in zip(compute(record), results):
            # `set_shape` is only a claim, and the ops after the loop rely on it.
            written.append(tf.ensure_shape(tensor, result.shape))
            if result.is_ragged:
                written.append(tf.shape(written[-1])[0])
        effects.extend(record.effects)
        with tf.control_dependencies(effects):
            return at + 1, [array.write(at, each) for array, each in zip(arrays, written)]

    end, arrays = tf.while_loop(
        lambda at, _: at < job.count, body, (0, arrays), parallel_iterations=threads
    )
    if effects:
        job.checks.append(end)
    filled = iter(arrays)
    values: list[Value] = []
    for _, shape, is_ragged in results:
        if is_ragged:
            flat = shaped(next(filled).concat(), [None, *shape[1:]])
            values.append(Ragged(flat, splits_of(next(filled).stack())))
        else:
            shape = tf.TensorShape([None]).concatenate(shape)
            values.append(Stacked(shaped(next(filled).stack(), shape)))
    return values


def one_by_one(job: Job, op: Operation, inputs: Sequence[Value], threads: int = 1) -> list[Value]:
    """A loop for `op` alone, so that the ops on both sides of it are still converted."""
    results = [Result(each.dtype, each.shape) for each in op.outputs]
    return each_record(job, lambda record: record.run(op, inputs).outputs, results, threads)
