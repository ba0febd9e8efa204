"""Distributions that are a fixed curve applied to simple noise."""

from __future__ import annotations

import math

from tfcompat.backend import tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.distributions import scalar_bijectors
from tfcompat.contrib.distributions.affine_vectors import scale_for, vectors_shape
from tfcompat.contrib.distributions.base import (
    broadcast_shape,
    checked_noise,
    checked_that,
    records_arguments,
    standard_normal,
    tensors,
)
from tfcompat.contrib.distributions.composed_bijectors import Chain
from tfcompat.contrib.distributions.transformed import TransformedDistribution
from tfcompat.contrib.distributions.vector_bijectors import Affine
from tfcompat.types import Bijector, Distribution, Tensor, TensorLike


class Kumaraswamy(TransformedDistribution):
    """Like a beta distribution, but its cumulative function is `1 - (1 - x ** a) ** b`."""

    concentration1 = property(lambda self: self.bijector.concentration1)
    concentration0 = property(lambda self: self.bijector.concentration0)

    @records_arguments
    def __init__(
        self,
        concentration1: TensorLike = None,
        concentration0: TensorLike = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Kumaraswamy",
    ) -> None:
        curve = scalar_bijectors.Kumaraswamy(concentration1, concentration0, validate_args)
        zero = tf.zeros([], curve.concentration1.dtype)
        noise = tf.distributions.Uniform(zero, zero + 1, allow_nan_stats=allow_nan_stats)
        batch = broadcast_shape(curve.concentration1, curve.concentration0)
        super().__init__(noise, curve, batch, name=name)

    def _entropy(self) -> Tensor:
        # The formula that 1.13.1 used and tested, although it is not the differential entropy.
        a, b = self.concentration1, self.concentration0
        harmonic = tf.digamma(b + 1) - tf.digamma(tf.ones_like(b))
        return 1 - 1 / a + (1 - 1 / b) * harmonic + tf.log(a) + tf.log(b)

    def _moment(self, order: int) -> Tensor:
        power, b = 1 + order / self.concentration1, self.concentration0
        return b * tf.exp(tf.lgamma(power) + tf.lgamma(b) - tf.lgamma(power + b))

    def _mean(self) -> Tensor:
        return self._moment(1)

    def _variance(self) -> Tensor:
        return self._moment(2) - tf.square(self._moment(1))

    def _mode(self) -> Tensor:
        a, b = (
            checked_that(
                getattr(self, name),
                not self.allow_nan_stats,
                lambda each: each > 1,
                f"Mode undefined for {name} <= 1.",
            )
            for name in ("concentration1", "concentration0")
        )
        mode = ((a - 1) / (a * b - 1)) ** (1 / a)
        return tf.where_v2((a > 1) & (b > 1), mode, tf.constant(math.nan, self.dtype))


class _Skewed(TransformedDistribution):
    loc, scale = field("loc"), field("scale")
    skewness, tailweight = field("skewness"), field("tailweight")

    def _curve(
        self, scale: Tensor, skewness: TensorLike | None, tailweight: TensorLike | None
    ) -> tuple[Bijector, Tensor]:
        """The curve, and the factor with which it takes 2 to `2 * scale` if there is no skew."""
        self._skewness = tf.convert_to_tensor(0.0 if skewness is None else skewness, scale.dtype)
        weight = tf.convert_to_tensor(1.0 if tailweight is None else tailweight, scale.dtype)
        self._tailweight = weight
        factor = 2 * scale / tf.sinh(math.asinh(2) * weight)
        return scalar_bijectors.SinhArcsinh(self._skewness, weight), factor


class SinhArcsinh(_Skewed):
    """A number from `distribution`, by default normal, with a skew and heavier or lighter tails."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike,
        scale: TensorLike,
        skewness: TensorLike | None = None,
        tailweight: TensorLike | None = None,
        distribution: Distribution | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "SinhArcsinh",
    ) -> None:
        self._loc, self._scale = tensors(loc, scale)
        noise = distribution or standard_normal(self.loc.dtype, allow_nan_stats)
        curve, factor = self._curve(self.scale, skewness, tailweight)
        factor = checked_noise(factor, noise, validate_args)
        affine = scalar_bijectors.AffineScalar(self.loc, factor, validate_args)
        batch = broadcast_shape(self.loc, factor, self.skewness)
        super().__init__(noise, Chain([affine, curve]), batch, None, validate_args, name)


class VectorSinhArcsinhDiag(_Skewed):
    """Independent `SinhArcsinh` numbers, whose scale is `scale_diag` plus the multiplier."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike | None = None,
        scale_diag: TensorLike | None = None,
        scale_identity_multiplier: TensorLike | None = None,
        skewness: TensorLike | None = None,
        tailweight: TensorLike | None = None,
        distribution: Distribution | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalLinearOperator",
    ) -> None:
        self._scale = scale_for(loc, False, diag=scale_diag, multiplier=scale_identity_multiplier)
        self._loc = None if loc is None else tf.convert_to_tensor(loc, self.scale.dtype)
        noise = distribution or standard_normal(self.scale.dtype, allow_nan_stats)
        curve, factor = self._curve(self.scale.diag_part(), skewness, tailweight)
        factor = checked_noise(factor, noise, validate_args)
        chain = Chain([Affine(self.loc, scale_diag=factor, validate_args=validate_args), curve])
        _, shape = vectors_shape(self.loc, self.scale)
        super().__init__(noise, chain, shape[:-1], shape[-1:], validate_args, name)
