"""`py_func`. One op calls the function for every record, and a last one forgets what it gave."""

from __future__ import annotations

import functools
import itertools
from typing import Any, Collection, NamedTuple, Sequence

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import private, tf
from tfcompat.core.patching import Function
from tfcompat.inputs.vectorize import python_calls
from tfcompat.inputs.vectorize.program import PY_FUNCS, Key, key
from tfcompat.inputs.vectorize.python_calls import Callee, ChunkFailed
from tfcompat.inputs.vectorize.site import Job, Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    is_shared,
    require,
    splits_of,
    tensor_of,
)
from tfcompat.types import Array, DType, Operation, Shape, Tensor


class Calls:
    """The `py_func`s of one conversion."""

    def __init__(self, threads: int, uneven: Collection[Key]) -> None:
        self.threads, self.uneven = threads, uneven
        # Tells one chunk from another.
        self._ticket = tf.raw_ops.Timestamp()
        self._callees: list[Callee] = []
        self._settling: Operation = None

    def op(
        self, original: Operation, call: Function, inputs: Sequence[Tensor], types: Sequence[DType]
    ) -> Operation:
        """`call` takes the callee, the ticket and then the inputs."""
        callee = python_calls.callee_of(original)
        self._callees += [] if callee in self._callees else [callee]
        return self._op(callee, functools.partial(call, callee), inputs, types)

    def for_one(self, op: Operation, inputs: Sequence[Tensor]) -> Operation:
        """What `op` does for one record, in a loop."""
        copy = self.op(op, _call_for_one, inputs, [each.dtype for each in op.outputs])
        for ours, theirs in zip(copy.outputs, op.outputs):
            ours.set_shape(theirs.shape)
        return copy

    def settle(self, job: Job, results: Sequence[Value]) -> None:
        job.needs_fallback = True
        with tf.control_dependencies([*job.checks, *map(tensor_of, results)]):
            settle = functools.partial(python_calls.settle, self._callees)
            self._settling = self._op(self._callees[0], settle, [], [])
        job.checks.append(self._settling)

    def wait_for(self, tensors: Sequence[Tensor]) -> None:
        """For a caller that makes these of the results, with ops that may still fail."""
        private.add_control_inputs(self._settling, [each.op for each in tensors])

    def _op(
        self, owner: Callee, call: Function, inputs: Sequence[Tensor], types: Sequence[DType]
    ) -> Operation:
        token = owner.register(call)
        made = tf.raw_ops.PyFunc(input=[self._ticket, *inputs], token=token, Tout=list(types))
        return made[0].op if types else made


class _Output(NamedTuple):
    dtype: type
    # What the program claims for one record.
    shape: Shape
    is_ragged: bool
    # Whether it is only reshaped, so that its own shape does not matter.
    is_flat: bool


@rule(" ".join(PY_FUNCS))
def _py_func(site: Site, *inputs: Value) -> list[Value]:
    op, job, calls = site.op, site.job, site.job.python
    assert calls is not None
    outputs = [_output(each, key(each) in calls.uneven) for each in op.outputs]
    kinds = [None if is_shared(each) else type(each) for each in inputs]
    tensors = [site.taken() if site.taken else tf.fill([job.count], True)]
    for value in inputs:
        tensors += value[:2] if isinstance(value, Ragged) else [tensor_of(value)]
    types = []
    for tensor, output in zip(op.outputs, outputs):
        types += [tensor.dtype, tf.int64] if output.is_ragged else [tensor.dtype]
    call = functools.partial(_call_for_many, kinds, outputs, calls.threads)
    # An assertion is often there to keep a bad record from the function.
    with tf.control_dependencies(job.checks):
        made = calls.op(op, call, tensors, types)
    job.checks.append(made)
    parts = iter(made.outputs)
    values: list[Value] = []
    for output in outputs:
        if output.is_ragged:
            flat = shaped(next(parts), [None] if output.is_flat else _ragged(output.shape))
            values.append(Ragged(flat, splits_of(shaped(next(parts), [None]))))
        else:
            shape = tf.TensorShape([None] if output.is_flat else output.shape)
            values.append(Stacked(shaped(next(parts), tf.TensorShape([None]).concatenate(shape))))
    return values


def _ragged(shape: Shape) -> Shape:
    return tf.TensorShape([None]).concatenate(shape[1:])


def _output(tensor: Tensor, is_uneven: bool) -> _Output:
    shape, users, dtype = tensor.shape, tensor.consumers(), tensor.dtype.as_numpy_dtype
    require(not tensor.dtype.is_quantized)
    if shape.ndims is not None:
        require(None not in shape.as_list()[1:])
        return _Output(dtype, shape, not shape.is_fully_defined(), False)
    if users and all(op.type == "Reshape" and key(op.inputs[1]) != key(tensor) for op in users):
        is_even = all(op.outputs[0].shape.is_fully_defined() for op in users)
        return _Output(dtype, shape, not is_even, True)
    return _Output(dtype, shape, is_uneven, False)


def _call_for_one(callee: Callee, ticket: float, *arguments: Any) -> object:
    (outcome,) = callee.call(ticket, [arguments])
    return outcome


def _call_for_many(
    kinds: Sequence[type | None],
    outputs: Sequence[_Output],
    threads: int,
    callee: Callee,
    ticket: float,
    taken: Array,
    *arrays: Array,
) -> list[Array]:
    count, given, columns = len(taken), iter(arrays), []
    for kind in kinds:
        column = next(given)
        if kind is Ragged:
            splits = next(given).tolist()
            column = [column[start:end] for start, end in zip(splits, splits[1:])]
        columns.append(itertools.repeat(column, count) if kind is None else column)
    records = list(itertools.compress(zip(*columns) if columns else [()] * count, taken.tolist()))
    outcomes: list[Any] = callee.call(ticket, records, threads)
    if set(map(len, outcomes)) - {len(outputs)}:
        raise ChunkFailed
    return [
        part
        for at, output in enumerate(outputs)
        for part in _joined([each[at] for each in outcomes], output, taken)
    ]


def _joined(arrays: list[Array], output: _Output, taken: Array) -> list[Array]:
    """A record that does not take the branch gets zeros, or no rows."""
    if output.dtype in (object, np.object_):
        arrays = [each.astype(object) if each.dtype.kind == "S" else each for each in arrays]
    if output.is_flat:
        arrays = [each.ravel() for each in arrays]
    if not arrays:
        known = [0] if output.shape.ndims is None else output.shape.as_list()
        shape = tuple(each or 0 for each in known)
        flat = np.zeros((0, *shape[1:]), output.dtype)
    else:
        forms = {(each.dtype, each.shape) for each in arrays}
        shape, first = arrays[0].shape, int(output.is_ragged)
        if {(dtype, len(each), each[first:]) for dtype, each in forms} != {
            (np.dtype(output.dtype), max(first, len(shape)), shape[first:])
        } or not output.shape.is_compatible_with(shape):
            raise ChunkFailed
        flat = np.concatenate(arrays, 0 if shape else None)
    if output.is_ragged:
        sizes = np.zeros(len(taken), np.int64)
        sizes[taken] = list(map(len, arrays))
        return [flat, sizes]
    stacked = flat.reshape(len(arrays), *shape)
    if len(arrays) == len(taken):
        return [stacked]
    spread = np.full((len(taken), *shape), b"" if flat.dtype == object else 0, flat.dtype)
    spread[taken] = stacked
    return [spread]
