"""Normal distributions of vectors."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.contrib.distributions.base import (
    arguments,
    checked,
    divergence_within,
    field,
    shape_of,
    tensors,
)
from tfcompat.contrib.distributions.transformed import TransformedDistribution
from tfcompat.contrib.distributions.vector_bijectors import AffineLinearOperator, scale_operator


class MultivariateNormalLinearOperator(TransformedDistribution):
    """`loc + scale @ z` for a standard normal vector `z`."""

    loc, scale = field("loc"), field("scale")

    def __init__(
        self,
        loc: Any = None,
        scale: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalLinearOperator",
    ) -> None:
        given = arguments(locals())
        if scale is None:
            raise ValueError("`scale` must be a LinearOperator.")
        self._loc: Any = None if loc is None else tf.convert_to_tensor(loc, scale.dtype)
        self._scale = scale
        self._static_shape, shape = scale.shape[:-1], scale.shape_tensor()[:-1]
        if self._loc is not None:
            self._static_shape = tf.broadcast_static_shape(self._static_shape, self._loc.shape)
            shape = tf.broadcast_dynamic_shape(shape, shape_of(self._loc))
        if self._static_shape.is_fully_defined():
            shape = self._static_shape.as_list()
        zero = tf.zeros([], scale.dtype)
        standard = tf.distributions.Normal(zero, zero + 1, allow_nan_stats=allow_nan_stats)
        affine = AffineLinearOperator(self._loc, scale, validate_args)
        super().__init__(standard, affine, shape[:-1], shape[-1:], validate_args, name)
        self._parameters = given

    def _batch_shape(self) -> Any:
        return self._static_shape[:-1]

    def _event_shape(self) -> Any:
        return self._static_shape.with_rank_at_least(1)[-1:]

    def _for_each(self, vector: Any) -> Any:
        shape = tf.concat([self.batch_shape_tensor(), self.event_shape_tensor()], 0)
        vectors = vector + tf.zeros(shape, self.dtype)
        vectors.set_shape(self._static_shape)
        return vectors

    def _mean(self) -> Any:
        return self._for_each(0 if self.loc is None else self.loc)

    _mode = _mean

    def _covariance(self) -> Any:
        dense = self.scale.to_dense()
        return tf.matmul(dense, dense, transpose_b=True)

    def _variance(self) -> Any:
        if _is_diagonal(self.scale):
            return tf.square(self.scale.diag_part())
        return tf.reduce_sum(tf.square(self.scale.to_dense()), -1)

    def _stddev(self) -> Any:
        if _is_diagonal(self.scale):
            return tf.abs(self.scale.diag_part())
        return tf.sqrt(self._variance())


def _is_diagonal(scale: Any) -> bool:
    return isinstance(scale, tf.linalg.LinearOperatorDiag)


def _scale_for(loc: Any, validate: bool, **parts: Any) -> Any:
    loc, *values = tensors(loc, *parts.values())
    parts = dict(zip(parts, values))
    if parts.get("diag") is None and parts.get("tril") is None:
        if loc is None:
            raise ValueError("Without `loc`, the scale must say how long the vectors are.")
        multiplier = parts.pop("multiplier", None)
        ones = tf.ones(shape_of(loc)[-1:], loc.dtype)
        ones.set_shape(loc.shape[-1:])
        parts["diag"] = ones if multiplier is None else ones * multiplier[..., None]
    return scale_operator(validate, **parts)


class MultivariateNormalDiag(MultivariateNormalLinearOperator):
    """Independent normal numbers, whose deviations are `scale_diag` plus the multiplier."""

    def __init__(
        self,
        loc: Any = None,
        scale_diag: Any = None,
        scale_identity_multiplier: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiag",
    ) -> None:
        given = arguments(locals())
        scale = _scale_for(
            loc, validate_args, diag=scale_diag, multiplier=scale_identity_multiplier
        )
        super().__init__(loc, scale, validate_args, allow_nan_stats, name)
        self._parameters = given


class MultivariateNormalDiagWithSoftplusScale(MultivariateNormalDiag):
    """Its deviations are the softplus of `scale_diag`."""

    def __init__(
        self,
        loc: Any,
        scale_diag: Any,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiagWithSoftplusScale",
    ) -> None:
        given = arguments(locals())
        super().__init__(
            loc, tf.nn.softplus(scale_diag), None, validate_args, allow_nan_stats, name
        )
        self._parameters = given


class MultivariateNormalDiagPlusLowRank(MultivariateNormalLinearOperator):
    """Its scale is a diagonal plus `factor @ diag(scale_perturb_diag) @ factor.T`."""

    def __init__(
        self,
        loc: Any = None,
        scale_diag: Any = None,
        scale_identity_multiplier: Any = None,
        scale_perturb_factor: Any = None,
        scale_perturb_diag: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiagPlusLowRank",
    ) -> None:
        given = arguments(locals())
        scale = _scale_for(
            loc,
            validate_args,
            diag=scale_diag,
            multiplier=scale_identity_multiplier,
            factor=scale_perturb_factor,
            factor_diag=scale_perturb_diag,
        )
        super().__init__(loc, scale, validate_args, allow_nan_stats, name)
        self._parameters = given


class MultivariateNormalTriL(MultivariateNormalLinearOperator):
    """Its scale is the lower triangle of `scale_tril`, a Cholesky factor of its covariance."""

    def __init__(
        self,
        loc: Any = None,
        scale_tril: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalTriL",
    ) -> None:
        given = arguments(locals())
        scale = _scale_for(loc, validate_args, tril=scale_tril)
        super().__init__(loc, scale, validate_args, allow_nan_stats, name)
        self._parameters = given


class MultivariateNormalFullCovariance(MultivariateNormalTriL):
    """A normal distribution of vectors, given by its mean and its covariance."""

    def __init__(
        self,
        loc: Any = None,
        covariance_matrix: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalFullCovariance",
    ) -> None:
        given = arguments(locals())
        loc, matrix = tensors(loc, covariance_matrix)
        if matrix is not None:
            matrix = checked(
                matrix, validate_args, lambda m: tf.assert_near(m, tf.matrix_transpose(m))
            )
            matrix = tf.cholesky(matrix)
        super().__init__(loc, matrix, validate_args, allow_nan_stats, name)
        self._parameters = given


@divergence_within(MultivariateNormalLinearOperator)
def _divergence(a: Any, b: Any, name: str | None = None) -> Any:
    with tf.name_scope(name, "kl_mvn"):
        if _is_diagonal(a.scale) and _is_diagonal(b.scale):
            spread = tf.reduce_sum(tf.square(a.stddev() / b.stddev()), -1)
        else:
            spread = tf.reduce_sum(tf.square(b.scale.solve(a.scale.to_dense())), [-2, -1])
        distance = tf.reduce_sum(tf.square(b.scale.solvevec(b.mean() - a.mean())), -1)
        length = tf.cast(a.event_shape_tensor()[0], a.dtype)
        volume = b.scale.log_abs_determinant() - a.scale.log_abs_determinant()
        return volume + 0.5 * (spread + distance - length)
