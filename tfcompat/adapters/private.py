"""Small private helpers that TensorFlow 2 has dropped, and that libraries import."""

from __future__ import annotations

import abc
import contextlib
import functools
from typing import Any, Iterator

from tfcompat.backend import context, dataset_members, private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Dataset, Message, Operation, Shape, Tensor

NOT_A_CELL = "is not an RNNCell"


class TensorLike(abc.ABC):  # noqa: B024
    """The base class of dense, sparse and sliced tensors."""


for _kind in (tf.Tensor, tf.SparseTensor, tf.IndexedSlices):
    TensorLike.register(_kind)


class RegisterShape:
    """A decorator for an op's shape function. Shapes come from C++, as they did in 1.13.1."""

    def __init__(self, op_type: str) -> None:
        if not isinstance(op_type, str):
            raise TypeError(f"The op's type must be a string, not {op_type!r}")

    def __call__(self, f: Function) -> Function:
        return f


def register_dense_tensor_like_type(tensor_type: type) -> None:
    """TensorFlow now takes any type that has a conversion function, so this only checks."""
    for name in ("name", "dtype"):
        if not isinstance(getattr(tensor_type, name, None), property):
            raise TypeError(f"{tensor_type.__name__} must have the property {name!r}")


def scalar() -> Shape:
    return tf.TensorShape([])


def vector(length: int | tf.Dimension | None) -> Shape:
    return tf.TensorShape([length])


def matrix(rows: int | tf.Dimension | None, cols: int | tf.Dimension | None) -> Shape:
    return tf.TensorShape([rows, cols])


def scalar_shape(unused_op: Operation) -> list[Shape]:
    return [scalar()]


def unchanged_shape(op: Operation) -> list[Shape]:
    return [op.inputs[0].shape]


def unknown_shape(op: Operation) -> list[Shape]:
    return [tf.TensorShape(None) for _ in op.outputs]


def no_outputs(unused_op: Operation) -> list[Shape]:
    return []


def call_cpp_shape_fn(op: Operation, require_shape_fn: bool = True) -> dict[str, Any]:
    """C++ has already inferred the shapes by the time that an op exists."""
    return {"shapes": [each.shape.as_proto() for each in op.outputs], "handle_data": None}


def rank(tensor: Tensor) -> int | None:
    return tensor.shape.ndims


def has_fully_defined_shape(tensor: Tensor) -> bool:
    return tensor.shape.is_fully_defined()


def flat_structure(dataset: Dataset) -> dict[str, Any]:
    """The `output_shapes` and `output_types` arguments of a dataset op."""
    return dataset_members.layout_of(dataset)


@functools.lru_cache(maxsize=None)
def get_registered_ops() -> dict[str, Message]:
    """The definition of each op, by its name."""
    buffer = private.TF_GetAllOpList()
    try:
        listed = private.OpList.FromString(private.TF_GetBuffer(buffer))
        return {op.name: op for op in listed.op}
    finally:
        private.TF_DeleteBuffer(buffer)


def register_op_list(op_list: Message) -> None:
    """Python now asks C++ for each op's definition, so only our own list needs these."""
    get_registered_ops().update({op.name: op for op in op_list.op})


def list_devices() -> list[str]:
    """The full names of the devices that eager ops can run on."""
    context.ensure_initialized()
    return list(context.context().devices())


@contextlib.contextmanager
def namescope(name: str) -> Iterator[None]:
    with tf.name_scope(name):
        yield
