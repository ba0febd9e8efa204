"""Questions about shapes, which get the same answer under either `TensorShape` behaviour."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import private, tf
from tfcompat.types import DType, Shape, Tensor, TensorFn, TensorLike

transpose_batch_time: TensorFn = private.transpose_batch_time


def static_size(tensor: Tensor, axis: int) -> Any:
    """The length of `axis` if the graph knows it, or None."""
    return tf.dimension_value(tensor.shape[axis])


def size(tensor: Tensor, axis: int) -> int | Tensor:
    """The length of `axis`: a number if the graph knows it, or else a tensor."""
    return static_size(tensor, axis) or tf.shape(tensor)[axis]


def depth(shape: Shape, rank: int = 2) -> int:
    """The last length in `shape`, on which the shapes of variables depend."""
    found = tf.TensorShape(shape).with_rank(rank).as_list()[-1]
    if found is None:
        raise ValueError(
            f"The last dimension of the input must be known, but its shape is {shape}."
        )
    return found


def with_rank(
    value: TensorLike, ranks: tuple[int, ...], name: str, dtype: DType | None = None
) -> Tensor:
    """The argument `name` as a tensor, which must have one of `ranks`."""
    tensor = tf.convert_to_tensor(value, dtype, name)
    if tensor.shape.ndims not in ranks:
        wanted = " or ".join(map(str, ranks))
        raise ValueError(f"`{name}` must have rank {wanted}, but its shape is {tensor.shape}.")
    return tensor
