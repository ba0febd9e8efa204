"""The mean and variance, with 1.13.1's second derivative.

TensorFlow 2.22 computes the variance another way. Its value and gradient are the same, but a
gradient penalty on a normalised layer, as in WGAN-GP, would train to other weights.
"""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike


def moments(
    x: TensorLike,
    axes: TensorLike,
    shift: object = None,
    name: str | None = None,
    keep_dims: bool | None = False,
    keepdims: bool | None = False,
) -> tuple[Tensor, Tensor]:
    """The mean and variance of `x` over `axes`. `shift` has no effect."""
    with tf.name_scope(name, "moments", [x, axes]):
        x = tf.convert_to_tensor(x)
        # Sums of squares overflow float16.
        widens = x.dtype.base_dtype == tf.float16
        wide = tf.cast(x, tf.float32) if widens else x
        mean = tf.reduce_mean(wide, axes, True, "mean")
        squares = tf.squared_difference(wide, tf.stop_gradient(mean))
        pair = [mean, tf.reduce_mean(squares, axes, True, "variance")]
        pair = [each if keep_dims or keepdims else tf.squeeze(each, axes) for each in pair]
        mean, variance = (tf.cast(each, tf.float16) if widens else each for each in pair)
    return mean, variance
