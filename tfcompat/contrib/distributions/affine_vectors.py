"""Distributions of vectors that are an affine map of independent numbers."""

from __future__ import annotations

import math
from typing import Any

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import shape_of, tensors
from tfcompat.contrib.distributions.transformed import TransformedDistribution
from tfcompat.contrib.distributions.vector_bijectors import AffineLinearOperator, scale_operator
from tfcompat.types import Distribution, Shape, Tensor, TensorLike


def is_diagonal(scale: tf.linalg.LinearOperator) -> bool:
    identities = tf.linalg.LinearOperatorIdentity, tf.linalg.LinearOperatorScaledIdentity
    return isinstance(scale, (tf.linalg.LinearOperatorDiag, *identities))


def scale_for(
    loc: TensorLike | None, validate: bool, **parts: TensorLike | None
) -> tf.linalg.LinearOperator:
    """`scale_operator`, which with no `diag` and no `tril` takes the length from `loc`."""
    loc, *values = tensors(loc, *parts.values())
    parts = dict(zip(parts, values))
    if parts.get("diag") is None and parts.get("tril") is None:
        if loc is None:
            raise ValueError("Without `loc`, the scale must say how long the vectors are.")
        multiplier = parts.pop("multiplier", None)
        ones = shaped(tf.ones(shape_of(loc)[-1:], loc.dtype), loc.shape[-1:])
        parts["diag"] = ones if multiplier is None else ones * multiplier[..., None]
    return scale_operator(validate, **parts)


def vectors_shape(loc: Tensor | None, scale: tf.linalg.LinearOperator) -> tuple[Shape, TensorLike]:
    """The shape of `loc + scale @ z`: what the graph knows of it, and all of it."""
    known, shape = scale.shape[:-1], scale.shape_tensor()[:-1]
    if loc is not None:
        known = tf.broadcast_static_shape(known, loc.shape)
        shape = tf.broadcast_dynamic_shape(shape, shape_of(loc))
    return known, known.as_list() if known.is_fully_defined() else shape


class AffineVector(TransformedDistribution):
    """`loc + scale @ z`, where each number of `z` is from `noise`, whose mode is 0."""

    loc, scale = field("loc"), field("scale")
    _noise_variance = 1.0

    def __init__(
        self, given: dict[str, Any], noise: Distribution, scale: tf.linalg.LinearOperator
    ) -> None:
        loc, validate = given["loc"], given["validate_args"]
        self._loc = None if loc is None else tf.convert_to_tensor(loc, scale.dtype)
        self._scale = scale
        self._static_shape, shape = vectors_shape(self._loc, scale)
        affine = AffineLinearOperator(self._loc, scale, validate)
        super().__init__(noise, affine, shape[:-1], shape[-1:], validate, given["name"])
        self._parameters = given

    def _batch_shape(self) -> Shape:
        return self._static_shape[:-1]

    def _event_shape(self) -> Shape:
        return self._static_shape.with_rank_at_least(1)[-1:]

    def _for_each(self, vector: TensorLike) -> Tensor:
        shape = tf.concat([self.batch_shape_tensor(), self.event_shape_tensor()], 0)
        return shaped(vector + tf.zeros(shape, self.dtype), self._static_shape)

    def _mode(self) -> Tensor:
        return self._for_each(0 if self.loc is None else self.loc)

    def _mean(self) -> Tensor:
        return self._mode()

    def _covariance(self) -> Tensor:
        dense = self.scale.to_dense()
        return self._noise_variance * tf.matmul(dense, dense, transpose_b=True)

    def _variance(self) -> Tensor:
        if is_diagonal(self.scale):
            return self._noise_variance * tf.square(self.scale.diag_part())
        return self._noise_variance * tf.reduce_sum(tf.square(self.scale.to_dense()), -1)

    def _stddev(self) -> Tensor:
        if is_diagonal(self.scale):
            return math.sqrt(self._noise_variance) * tf.abs(self.scale.diag_part())
        return tf.sqrt(self._variance())


class VectorExponentialDiag(AffineVector):
    """Independent exponential numbers, scaled by `scale_diag` plus the multiplier."""

    def __init__(
        self,
        loc: TensorLike | None = None,
        scale_diag: TensorLike | None = None,
        scale_identity_multiplier: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "VectorExponentialDiag",
    ) -> None:
        given = arguments(locals())
        scale = scale_for(loc, validate_args, diag=scale_diag, multiplier=scale_identity_multiplier)
        one = tf.ones([], scale.dtype)
        noise = tf.distributions.Exponential(one, allow_nan_stats=allow_nan_stats)
        super().__init__(given, noise, scale)

    def _mean(self) -> Tensor:
        return self._mode() + self.scale.diag_part()


class VectorLaplaceDiag(AffineVector):
    """Independent Laplace numbers, scaled by `scale_diag` plus the multiplier."""

    _noise_variance = 2.0

    def __init__(
        self,
        loc: TensorLike | None = None,
        scale_diag: TensorLike | None = None,
        scale_identity_multiplier: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "VectorLaplaceDiag",
    ) -> None:
        given = arguments(locals())
        scale = scale_for(loc, validate_args, diag=scale_diag, multiplier=scale_identity_multiplier)
        zero = tf.zeros([], scale.dtype)
        super().__init__(given, tf.distributions.Laplace(zero, zero + 1), scale)
