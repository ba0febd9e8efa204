"""What a per-record tensor becomes for many records. One that they all share stays a tensor."""

from __future__ import annotations

import os
import re
from typing import Any, NamedTuple

from tfcompat.adapters.tensors import after
from tfcompat.backend import constant_value, tf
from tfcompat.inputs import speed
from tfcompat.types import Operation, Tensor, TensorLike

# A `Stacked`, a `Ragged`, or a plain tensor that all the records share.
Value = Any


class Stacked(NamedTuple):
    """The records' values along a new first axis."""

    tensor: Tensor


class Ragged(NamedTuple):
    """Values whose first dimension varies, joined along it."""

    flat: Tensor
    # Record `i` has `flat[splits[i] : splits[i + 1]]`.
    splits: Tensor
    # Whether each record has [[0], [1], ...], the indices of a sparse vector with no gaps.
    is_positions: bool = False

    def beside(self, other: Ragged) -> Tensor:
        """The rows, of which each record must have as many as it has in `other`."""
        if self.splits is other.splits:
            return self.flat
        return checked(tf.equal(self.splits, other.splits), "The lengths differ.", self.flat)


class NoRule(Exception):
    """The op must run once for each record."""


class Refused(Exception):
    """The pipeline stays as it is. The message says why, for `--explain`."""


def describe(op: Operation) -> str:
    """The function that the program called to make `op`, and where."""
    line = speed.source_line(op)
    frames = list(op.traceback or ()) if line else []
    own = [at for at, frame in enumerate(frames) if f"{frame[0]}:{frame[1]}" == line]
    if not own:
        return f"the {op.type} op {op.name}"
    homes = {"tf.image": tf.image, "tf": tf, "tf.train": tf.train, "tf.nn": tf.nn}
    # TensorFlow's own name for a function often ends in a version.
    called = [re.sub(r"_v\d$", "", frame[2]) for frame in frames[own[-1] + 1 :]]
    public = [
        f"{prefix}.{name}"
        for name in called
        for prefix, home in homes.items()
        if not name.startswith("_") and name in dir(home)
    ]
    return f"{public[0] if public else f'the {op.type} op'} at {os.path.basename(line)}"


def require(condition: object) -> None:
    if not condition:
        raise NoRule


def is_shared(value: Value) -> bool:
    return not isinstance(value, (Stacked, Ragged))


def shared(value: Value) -> Tensor:
    require(is_shared(value))
    return value


def constant(value: Value) -> Any:
    known = constant_value(shared(value))
    require(known is not None)
    return known.tolist()


def tensor_of(value: Value) -> Tensor:
    return value if is_shared(value) else value[0]


def record_shape(value: Value) -> list[int | None]:
    shape = tensor_of(value).shape
    require(shape.ndims is not None)
    dimensions: list[int | None] = shape.as_list()
    if is_shared(value):
        return dimensions
    return dimensions[1:] if isinstance(value, Stacked) else [None, *dimensions[1:]]


def rank(value: Value) -> int:
    return len(record_shape(value))


def stacked_axis(axis: int, record_rank: int) -> int:
    require(-record_rank <= axis < record_rank)
    return axis % record_rank + 1


def prepend(first: TensorLike, vector: Value) -> Tensor:
    vector = shared(vector)
    require(vector.shape.ndims == 1)
    return tf.concat([[tf.cast(first, vector.dtype)], vector], 0)


def lengths(value: Ragged) -> Tensor:
    return value.splits[1:] - value.splits[:-1]


def as_shape(vector: Ragged) -> Stacked:
    """The `dense_shape` of each record's sparse vector."""
    return Stacked(measuring(tf.expand_dims(lengths(vector), 1), vector.splits))


def measuring(tensor: Tensor, splits: Tensor = None) -> Tensor:
    """Marks a tensor that cannot fail, and so need not be computed if nothing takes it."""
    tensor.op.measures = splits
    return tensor


def as_sparse(vectors: list[Ragged]) -> list[Value]:
    """The indices of each, then their values, then their shapes."""
    indices = []
    for vector in vectors:
        sizes = lengths(vector)
        positions = ranges(tf.zeros_like(sizes), sizes).flat
        indices.append(Ragged(tf.expand_dims(positions, 1), vector.splits, is_positions=True))
    return [*indices, *vectors, *map(as_shape, vectors)]


def only_measures(value: Value) -> bool:
    """Whether it is a parsed list's indices or shape. Computing those cannot fail."""
    return getattr(value, "is_positions", False) or hasattr(tensor_of(value).op, "measures")


def is_sparse_vector(indices: Value, values: Value, shape: Value) -> bool:
    """Whether these are a list as it was parsed, with no gaps, so that `values` says it all."""
    if not (isinstance(indices, Ragged) and isinstance(values, Ragged) and indices.is_positions):
        return False
    measured = getattr(tensor_of(shape).op, "measures", None)
    return values.splits is indices.splits is measured and values.flat.shape.ndims == 1


def splits_of(sizes: Tensor) -> Tensor:
    return tf.pad(tf.cumsum(tf.cast(sizes, tf.int64)), [[1, 0]])


def ranges(starts: Tensor, limits: Tensor) -> Ragged:
    """`range(start, limit)` for each record."""
    splits, flat = tf.raw_ops.RaggedRange(
        starts=starts, limits=limits, deltas=tf.ones([], tf.int64)
    )
    return Ragged(flat, splits)


def rows_between(flat: Tensor, starts: Tensor, limits: Tensor) -> Ragged:
    places = ranges(starts, limits)
    return Ragged(tf.gather(flat, places.flat), places.splits)


def as_ragged(tensor: Tensor) -> Ragged:
    """Stacked values, of which all dimensions but the first must be known."""
    shape = tf.shape(tensor, out_type=tf.int64)
    flat = tf.reshape(tensor, [shape[0] * shape[1], *tensor.shape.as_list()[2:]])
    return Ragged(flat, tf.range(shape[0] + 1) * shape[1])


def without_padding(tensor: Tensor, sizes: Tensor) -> Ragged:
    whole = as_ragged(tensor)
    return rows_between(whole.flat, whole.splits[:-1], whole.splits[:-1] + sizes)


def row_ids(value: Ragged) -> Tensor:
    """The record that each row of `value.flat` belongs to."""
    rows = tf.range(value.splits[-1])
    return tf.searchsorted(value.splits[1:], rows, side="right", out_type=tf.int64)


def checked(condition: Tensor, message: str, tensor: Tensor) -> Tensor:
    check = tf.raw_ops.Assert(condition=tf.reduce_all(condition), data=[tf.constant(message)])
    return after([check], tensor)


def evened(value: Ragged) -> Stacked:
    """The same values, which must then all have one length."""
    sizes = lengths(value)
    flat = checked(tf.equal(sizes, sizes[0]), "The records differ in length.", value.flat)
    outer = tf.stack([tf.size(sizes, out_type=tf.int64), sizes[0]])
    result = tf.reshape(flat, tf.concat([outer, tf.shape(flat, out_type=tf.int64)[1:]], 0))
    result.set_shape([None, *record_shape(value)])
    return Stacked(result)
