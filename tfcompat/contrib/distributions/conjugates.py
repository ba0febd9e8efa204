"""Inference about the mean of normal observations, from their sum `s` and their number `n`."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Distribution, Tensor, TensorLike


def normal_conjugates_known_scale_posterior(
    prior: Distribution, scale: TensorLike, s: Tensor, n: TensorLike
) -> Distribution:
    """The distribution of the mean, given observations whose deviation is `scale`."""
    if not isinstance(prior, tf.distributions.Normal):
        raise TypeError(f"The prior must be a Normal distribution, not {type(prior).__name__}.")
    if s.dtype != prior.dtype:
        raise TypeError(f"The sum is {s.dtype}, but the prior {prior.dtype}.")
    before, noise = tf.square(prior.scale), tf.square(scale)
    after = 1 / (1 / before + tf.cast(n, prior.dtype) / noise)
    return tf.distributions.Normal(after * (prior.loc / before + s / noise), tf.sqrt(after))


def normal_conjugates_known_scale_predictive(
    prior: Distribution, scale: TensorLike, s: Tensor, n: TensorLike
) -> Distribution:
    """The distribution of the next observation."""
    mean = normal_conjugates_known_scale_posterior(prior, scale, s, n)
    return tf.distributions.Normal(mean.loc, tf.sqrt(tf.square(mean.scale) + tf.square(scale)))
