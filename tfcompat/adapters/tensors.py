"""Two steps that much of our graph code ends in."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.types import Operation, Shape, Tensor, TensorLike


def after(ops: Sequence[Operation], value: TensorLike, name: str | None = None) -> Tensor:
    """`value`, once `ops` have run."""
    with tf.control_dependencies(ops):
        return tf.identity(value, name)


def shaped(tensor: Tensor, shape: Shape) -> Tensor:
    """`tensor`, which the graph now takes to have `shape`. Nothing checks that when it runs."""
    tensor.set_shape(shape)
    return tensor
