"""Distributions of positive definite matrices."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tfcompat.backend import constant_value, tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import (
    ShapedLike,
    checked,
    checked_square,
    checked_that,
    cholesky,
    settings,
    util,
)
from tfcompat.types import Shape, Tensor, TensorLike


def _outer(factor: Tensor) -> Tensor:
    return tf.matmul(factor, factor, adjoint_b=True)


class _Wishart(ShapedLike):
    """The scatter matrix of `df` normal vectors, whose covariance has this Cholesky factor."""

    df, dimension, scale_operator = field("df"), field("dimension"), field("scale_operator")
    cholesky_input_output_matrices = field("is_factored")
    _prototype, _event_rank = field("factor"), 2

    def __init__(self, given: dict[str, Any], factor: Tensor) -> None:
        if not factor.dtype.is_floating:
            raise TypeError(f"`scale` must hold floats, not {factor.dtype.name}.")
        validate, dtype = given["validate_args"], factor.dtype.base_dtype
        self._is_factored = given["cholesky_input_output_matrices"]
        self._scale_operator = tf.linalg.LinearOperatorLowerTriangular(
            factor, is_non_singular=True, is_positive_definite=True, is_square=True
        )
        self._factor = self._scale_operator.to_dense()
        self._dimension = tf.cast(tf.shape(factor)[-1], dtype)
        df = tf.convert_to_tensor(given["df"], dtype)
        known, side = constant_value(df), tf.dimension_value(factor.shape[-1])
        message = "`df` cannot be less than the number of rows of `scale`."
        if known is not None and side is not None and np.any(known < side):
            raise ValueError(message)
        self._df = checked_that(df, validate, lambda df: df >= self._dimension, message)
        kind = tf.distributions.FULLY_REPARAMETERIZED
        super().__init__(dtype, kind, graph_parents=[self._df, factor], **settings(given))

    def _event_shape(self) -> Shape:
        return self._factor.shape[-2:].with_rank(2)

    def _halves(self) -> Tensor:
        """For each row, half the degrees of freedom that the rows before it leave."""
        rows = tf.cast(tf.range(tf.shape(self._factor)[-1]), self.dtype)
        return (self.df[..., None] - rows) / 2

    def _times(self, multiple: Tensor) -> Tensor:
        """A multiple of the scale, or its Cholesky factor."""
        multiple = multiple[..., None, None]
        if self._is_factored:
            return tf.sqrt(multiple) * self._factor
        return multiple * _outer(self._factor)

    def scale(self) -> Tensor:
        """The scale matrix, or with `cholesky_input_output_matrices` its Cholesky factor."""
        return self._times(tf.ones([], self.dtype))

    def mean_log_det(self, name: str = "mean_log_det") -> Tensor:
        """The mean of the logarithm of a sample's determinant."""
        with self._name_scope(name):
            standard = tf.reduce_sum(tf.digamma(self._halves()) + math.log(2), -1)
            return standard + 2 * self.scale_operator.log_abs_determinant()

    def log_normalization(self, name: str = "log_normalization") -> Tensor:
        """The logarithm of the constant by which the density is divided."""
        with self._name_scope(name):
            side = self.dimension
            gamma = tf.reduce_sum(tf.lgamma(self._halves()), -1)
            gamma += side * (side - 1) * (math.log(math.pi) / 4)
            volume = self.scale_operator.log_abs_determinant() + side * (math.log(2) / 2)
            return gamma + self.df * volume

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        # Bartlett's decomposition: normal numbers below a diagonal of chi-distributed ones.
        shape = tf.concat([[n], tf.shape(self._factor)], 0)
        below = tf.matrix_band_part(tf.random_normal(shape, dtype=self.dtype, seed=seed), -1, 0)
        halves = tf.broadcast_to(self._halves(), shape[1:-1])
        squares = tf.random_gamma([n], halves, 0.5, self.dtype, util.gen_new_seed(seed, "wishart"))
        factor = tf.matmul(self._factor, tf.matrix_set_diag(below, tf.sqrt(squares)))
        return factor if self._is_factored else _outer(factor)

    def _log_prob(self, x: Tensor) -> Tensor:
        factor = x if self._is_factored else cholesky(x)
        trace = tf.reduce_sum(tf.square(self.scale_operator.solve(factor)), [-2, -1])
        half_log_det = tf.reduce_sum(tf.log(tf.matrix_diag_part(factor)), -1)
        return (self.df - self.dimension - 1) * half_log_det - trace / 2 - self.log_normalization()

    def _entropy(self) -> Tensor:
        spread = self.df * self.dimension - (self.df - self.dimension - 1) * self.mean_log_det()
        return self.log_normalization() + spread / 2

    def _mean(self) -> Tensor:
        return self._times(self.df)

    def _mode(self) -> Tensor:
        spare = self.df - self.dimension - 1
        return self._times(tf.where_v2(spare < 0, tf.constant(math.nan, self.dtype), spare))

    def _variance(self) -> Tensor:
        scale = _outer(self._factor)
        each = tf.square(scale) + _outer(tf.matrix_diag_part(scale)[..., None])
        variance = self.df[..., None, None] * each
        return cholesky(variance) if self._is_factored else variance

    def _stddev(self) -> Tensor:
        if self._is_factored:
            raise ValueError("There is no `stddev` with `cholesky_input_output_matrices`.")
        return cholesky(self._variance())


class WishartCholesky(_Wishart):
    """A Wishart distribution, given the Cholesky factor of its scale."""

    def __init__(
        self,
        df: TensorLike,
        scale: TensorLike,
        cholesky_input_output_matrices: bool = False,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "WishartCholesky",
    ) -> None:
        given = arguments(locals())
        factor = checked_square(tf.convert_to_tensor(scale), validate_args, "scale")
        message = "`scale` must have a positive diagonal."
        factor = checked_that(factor, validate_args, lambda m: tf.matrix_diag_part(m) > 0, message)
        super().__init__(given, factor)


class WishartFull(_Wishart):
    """A Wishart distribution, given its scale."""

    def __init__(
        self,
        df: TensorLike,
        scale: TensorLike,
        cholesky_input_output_matrices: bool = False,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "WishartFull",
    ) -> None:
        given = arguments(locals())
        scale = tf.convert_to_tensor(scale)
        scale = checked(scale, validate_args, lambda m: tf.assert_equal(m, tf.matrix_transpose(m)))
        super().__init__(given, cholesky(scale))
