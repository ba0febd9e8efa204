"""Removed ops, written in plain ones."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import tf
from tfcompat.contrib.resampler import resampler
from tfcompat.contrib.seq2seq.beam_tree import gather_tree
from tfcompat.removed_ops import crosses
from tfcompat.removed_ops.splicing import Recipe
from tfcompat.types import Attributes, Tensor

_RGB_TO_YIQ = np.array([[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]])


def _transform(attrs: Attributes, images: Tensor, transforms: Tensor) -> list[Tensor]:
    moved = tf.raw_ops.ImageProjectiveTransformV2(
        images=images,
        transforms=transforms,
        output_shape=tf.shape(images)[1:3],
        interpolation=attrs["interpolation"].s,
    )
    return [tf.reshape(moved, tf.shape(images))]


def _adjust_in_yiq(
    attrs: Attributes, images: Tensor, hue: Tensor, saturation: Tensor, value: Tensor
) -> list[Tensor]:
    """Hue is an angle in the plane of the two colour axes, and saturation a radius."""
    cos, sin = saturation * tf.cos(hue), saturation * tf.sin(hue)
    change = value * tf.stack([[1.0, 0.0, 0.0], [0.0, cos, -sin], [0.0, sin, cos]])
    there, back = (tf.constant(x, tf.float32) for x in (_RGB_TO_YIQ, np.linalg.inv(_RGB_TO_YIQ)))
    matrix = tf.cast(back @ change @ there, images.dtype)
    pixels = tf.matmul(tf.reshape(images, [-1, 3]), matrix, transpose_b=True)
    return [tf.reshape(pixels, tf.shape(images))]


def _resample(attrs: Attributes, data: Tensor, warp: Tensor) -> list[Tensor]:
    return [resampler(data, warp)]


def _resample_gradients(
    attrs: Attributes, data: Tensor, warp: Tensor, gradient: Tensor
) -> list[Tensor]:
    return tf.gradients(_resample(attrs, data, warp), [data, warp], [gradient])


_CROSSED = "output_indices output_values output_shape"

RECIPES = {
    "GatherTree": Recipe(
        lambda attrs: [tf.int32] * 4, "beams", lambda _, *inputs: [gather_tree(*inputs)]
    ),
    "ImageProjectiveTransform": Recipe(
        lambda attrs: [attrs["dtype"].type, tf.float32], "transformed_images", _transform
    ),
    "AdjustHsvInYiq": Recipe(
        lambda attrs: [attrs["T"].type, *[tf.float32] * 3], "output", _adjust_in_yiq
    ),
    "Resampler": Recipe(lambda attrs: [attrs["T"].type] * 2, "output", _resample),
    "ResamplerGrad": Recipe(
        lambda attrs: [attrs["T"].type] * 3, "grad_data grad_warp", _resample_gradients
    ),
    "SparseFeatureCross": Recipe(crosses.input_types, _CROSSED, crosses.first_version),
    "SparseFeatureCrossV2": Recipe(crosses.input_types, _CROSSED, crosses.second_version),
}
