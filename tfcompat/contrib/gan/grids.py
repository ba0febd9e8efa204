"""Lays a batch of images out as one picture."""

from __future__ import annotations

import math
from typing import Sequence

from tfcompat.backend import tf
from tfcompat.types import Tensor


def image_grid(
    input_tensor: Tensor,
    grid_shape: Sequence[int],
    image_shape: Sequence[int] = (32, 32),
    num_channels: int = 3,
) -> Tensor:
    """The images may be flat."""
    (rows, columns), image = grid_shape, [*image_shape, num_channels]
    flat = [image[0] * image[1] * image[2]]
    is_flat = input_tensor.shape.ndims == 2
    input_tensor.shape.assert_is_compatible_with([rows * columns, *(flat if is_flat else image)])
    cells = tf.transpose(tf.reshape(input_tensor, [rows, columns, *image]), [0, 2, 1, 3, 4])
    return tf.reshape(cells, [1, rows * image[0], columns * image[1], num_channels])


def image_reshaper(images: Tensor | Sequence[Tensor], num_cols: int | None = None) -> Tensor:
    """A grid that is about square, with black in the cells that are left over."""
    batch = tf.stack(images)
    batch.shape.assert_is_fully_defined()
    count, height, width, channels = batch.shape.with_rank(4).as_list()
    if channels not in (1, 3):
        raise ValueError(f"The images must have 1 or 3 channels, not {channels}.")
    columns = num_cols or math.ceil(math.sqrt(count))
    padded = tf.pad(batch, [[0, -count % columns]] + [[0, 0]] * 3)
    return image_grid(padded, (math.ceil(count / columns), columns), (height, width), channels)
