"""The mean and variance, with 1.13.1's second derivative.

TensorFlow 2.22 computes the variance another way. Its value and gradient are the same, but a
gradient penalty on a normalised layer, as in WGAN-GP, would train to other weights.
"""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf


def moments(
    x: Any,
    axes: Any,
    shift: Any = None,
    name: str | None = None,
    keep_dims: Any = False,
    keepdims: Any = False,
) -> tuple[Any, Any]:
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
