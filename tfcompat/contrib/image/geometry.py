"""The geometric transforms of `tf.contrib.image`.

A transform is eight numbers: the first entries of a 3 by 3 matrix that maps a point of the output
to the point of the input that it shows.
"""

from __future__ import annotations

import functools

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike


def _as_batch(images: TensorLike) -> tuple[Tensor, object]:
    """The images with four axes, and the index that takes the added ones away again."""
    images, every = tf.convert_to_tensor(images, name="images"), slice(None)
    if images.shape.ndims == 2:
        return images[None, :, :, None], (0, every, every, 0)
    if images.shape.ndims == 3:
        return images[None], 0
    if images.shape.ndims == 4:
        return images, ...
    raise TypeError(f"Images must be known to have 2, 3 or 4 axes, not the shape {images.shape}.")


def _rows(values: TensorLike, rank: int, what: str) -> Tensor:
    """`values` as floats with a batch axis, which a single one of this rank lacks."""
    values = tf.convert_to_tensor(values, tf.float32, name=what)
    if values.shape.ndims not in (rank, rank + 1):
        raise TypeError(f"{what} must be known to have {rank} or {rank + 1} axes.")
    return values[None] if values.shape.ndims == rank else values


def transform(
    images: TensorLike,
    transforms: TensorLike,
    interpolation: str = "NEAREST",
    output_shape: TensorLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Apply one projective transform, or one to each image. What lies outside becomes 0."""
    with tf.name_scope(name, "transform"):
        batch, unbatch = _as_batch(images)
        size = tf.shape(batch)[1:3] if output_shape is None else output_shape
        size = tf.convert_to_tensor(size, tf.int32, name="output_shape")
        size.shape.assert_is_compatible_with([2])
        result = tf.raw_ops.ImageProjectiveTransformV2(
            images=batch,
            transforms=_rows(transforms, 1, "transforms"),
            output_shape=size,
            interpolation=interpolation.upper(),
        )
        if output_shape is None:
            result.set_shape(batch.shape)
        return result[unbatch]


def rotate(
    images: TensorLike, angles: TensorLike, interpolation: str = "NEAREST", name: str | None = None
) -> Tensor:
    """Turn the images anticlockwise about their centres, by angles in radians."""
    with tf.name_scope(name, "rotate"):
        height, width = tf.unstack(tf.cast(tf.shape(_as_batch(images)[0])[1:3], tf.float32))
        turns = angles_to_projective_transforms(angles, height, width)
        return transform(images, turns, interpolation)


def translate(
    images: TensorLike,
    translations: TensorLike,
    interpolation: str = "NEAREST",
    name: str | None = None,
) -> Tensor:
    """Move the images by `[dx, dy]` pixels."""
    with tf.name_scope(name, "translate"):
        return transform(images, translations_to_projective_transforms(translations), interpolation)


def angles_to_projective_transforms(
    angles: TensorLike, image_height: TensorLike, image_width: TensorLike, name: str | None = None
) -> Tensor:
    with tf.name_scope(name, "angles_to_projective_transforms"):
        angles = _rows(angles, 0, "angles")
        cos, sin, zero = tf.cos(angles), tf.sin(angles), tf.zeros_like(angles)
        right, bottom = image_width - 1, image_height - 1
        dx = (right - (cos * right - sin * bottom)) / 2
        dy = (bottom - (sin * right + cos * bottom)) / 2
        return tf.stack([cos, -sin, dx, sin, cos, dy, zero, zero], 1)


def translations_to_projective_transforms(
    translations: TensorLike, name: str | None = None
) -> Tensor:
    with tf.name_scope(name, "translations_to_projective_transforms"):
        dx, dy = tf.unstack(_rows(translations, 1, "translations"), 2, axis=1)
        one, zero = tf.ones_like(dx), tf.zeros_like(dx)
        return tf.stack([one, zero, -dx, zero, one, -dy, zero, zero], 1)


def flat_transforms_to_matrices(transforms: TensorLike) -> Tensor:
    transforms = tf.convert_to_tensor(transforms)
    if transforms.shape.ndims not in (1, 2):
        raise ValueError(f"Transforms must have 1 or 2 axes, not the shape {transforms.shape}.")
    rows = tf.pad(tf.reshape(transforms, [-1, 8]), [[0, 0], [0, 1]], constant_values=1)
    return tf.reshape(rows, [-1, 3, 3])


def matrices_to_flat_transforms(transform_matrices: TensorLike) -> Tensor:
    matrices = tf.convert_to_tensor(transform_matrices)
    if matrices.shape.ndims not in (2, 3):
        raise ValueError(f"Matrices must have 2 or 3 axes, not the shape {matrices.shape}.")
    rows = tf.reshape(matrices, [-1, 9])
    return rows[:, :8] / rows[:, 8:]


def compose_transforms(*transforms: TensorLike) -> Tensor:
    """One transform that does what these do, applied in this order."""
    matrices = map(flat_transforms_to_matrices, transforms)
    return matrices_to_flat_transforms(functools.reduce(tf.matmul, matrices))
