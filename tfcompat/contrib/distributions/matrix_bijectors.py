"""Bijectors that give or take triangular matrices."""

from __future__ import annotations

import math

from tfcompat.adapters.bad_data import checks_the_diagonal
from tfcompat.backend import tf
from tfcompat.contrib.distributions.base import (
    Bijector,
    checked,
    checked_square,
    checked_that,
    cholesky,
    util,
)
from tfcompat.contrib.distributions.composed_bijectors import Chain
from tfcompat.contrib.distributions.scalar_bijectors import AffineScalar, Softplus
from tfcompat.types import Shape, Tensor, TensorLike

_NO_TRIANGLE = "The vector's length is not a triangular number."
_NO_SQUARE = "The matrix must be square."


class FillTriangular(Bijector):
    """Winds a vector into a triangular matrix, as `fill_triangular` does."""

    def __init__(
        self, upper: bool = False, validate_args: bool = False, name: str = "fill_triangular"
    ) -> None:
        self._upper = upper
        super().__init__(
            forward_min_event_ndims=1,
            inverse_min_event_ndims=2,
            validate_args=validate_args,
            name=name,
        )

    def _forward_event_shape(self, input_shape: Shape) -> Shape:
        length = tf.dimension_value(input_shape[-1])
        side = length and int((2 * length) ** 0.5)
        if length and side * (side + 1) != 2 * length:
            raise ValueError(_NO_TRIANGLE)
        return input_shape[:-1].concatenate([side, side])

    def _inverse_event_shape(self, output_shape: Shape) -> Shape:
        rows, side = (tf.dimension_value(output_shape[axis]) for axis in (-2, -1))
        if None not in (rows, side) and rows != side:
            raise ValueError(_NO_SQUARE)
        return output_shape[:-2].concatenate([side and side * (side + 1) // 2])

    def _forward_event_shape_tensor(self, input_shape: Tensor) -> Tensor:
        twice = 2 * input_shape[-1]
        side = checked_that(
            tf.cast(tf.sqrt(tf.cast(twice, tf.float64)), twice.dtype),
            self.validate_args,
            lambda side: tf.equal(side * (side + 1), twice),
            _NO_TRIANGLE,
        )
        return tf.concat([input_shape[:-1], [side, side]], 0)

    def _inverse_event_shape_tensor(self, output_shape: Tensor) -> Tensor:
        rows, side = output_shape[-2], output_shape[-1]
        side = checked_that(side, self.validate_args, lambda side: tf.equal(side, rows), _NO_SQUARE)
        return tf.concat([output_shape[:-2], [side * (side + 1) // 2]], 0)

    def _forward(self, x: Tensor) -> Tensor:
        return util.fill_triangular(x, self._upper)

    def _inverse(self, y: Tensor) -> Tensor:
        return util.fill_triangular_inverse(y, self._upper)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.zeros_like(x[..., 0])

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return tf.zeros_like(y[..., 0, 0])


class TransformDiagonal(Bijector):
    """Applies `diag_bijector` to the diagonal of a matrix."""

    def __init__(
        self, diag_bijector: Bijector, validate_args: bool = False, name: str = "transform_diagonal"
    ) -> None:
        self._diag_bijector = diag_bijector
        super().__init__(forward_min_event_ndims=2, validate_args=validate_args, name=name)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.matrix_set_diag(x, self._diag_bijector.forward(tf.matrix_diag_part(x)))

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.matrix_set_diag(y, self._diag_bijector.inverse(tf.matrix_diag_part(y)))

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self._diag_bijector.forward_log_det_jacobian(tf.matrix_diag_part(x), 1)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return self._diag_bijector.inverse_log_det_jacobian(tf.matrix_diag_part(y), 1)


class ScaleTriL(Chain):
    """From any vector to a lower triangular matrix, whose diagonal is by default positive."""

    def __init__(
        self,
        diag_bijector: Bijector | None = None,
        diag_shift: TensorLike | None = 1e-5,
        validate_args: bool = False,
        name: str = "scale_tril",
    ) -> None:
        diagonal = diag_bijector or Softplus(validate_args=validate_args)
        if diag_shift is not None:
            diagonal = Chain([AffineScalar(diag_shift), diagonal])
        super().__init__([TransformDiagonal(diagonal), FillTriangular()], validate_args, name)


class CholeskyOuterProduct(Bijector):
    """`x @ x.T`, for the lower triangle of `x`."""

    def __init__(self, validate_args: bool = False, name: str = "cholesky_outer_product") -> None:
        super().__init__(forward_min_event_ndims=2, validate_args=validate_args, name=name)

    def _forward(self, x: Tensor) -> Tensor:
        lower = tf.matrix_band_part(checked_square(x, self.validate_args), -1, 0)
        return tf.matmul(lower, lower, adjoint_b=True)

    def _inverse(self, y: Tensor) -> Tensor:
        return cholesky(y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        x = checked_square(x, self.validate_args)
        diagonal = checked(tf.matrix_diag_part(x), self.validate_args)
        powers = tf.cast(tf.range(tf.shape(x)[-1], 0, -1), x.dtype)
        return tf.reduce_sum(math.log(2) + powers * tf.log(diagonal), -1)


class MatrixInverseTriL(Bijector):
    """The inverse of a lower triangular matrix."""

    def __init__(self, validate_args: bool = False, name: str = "matrix_inverse_tril") -> None:
        super().__init__(forward_min_event_ndims=2, validate_args=validate_args, name=name)

    def _checked(self, x: Tensor) -> Tensor:
        x = checked_that(
            checked_square(x, self.validate_args),
            self.validate_args,
            lambda x: tf.equal(x, tf.matrix_band_part(x, -1, 0)),
            "The matrix must be lower triangular.",
        )
        return checked_that(
            x,
            self.validate_args,
            lambda x: tf.not_equal(tf.matrix_diag_part(x), 0),
            "The matrix must have all diagonal entries nonzero.",
        )

    def _forward(self, x: Tensor) -> Tensor:
        x = self._checked(x)
        identity = tf.matrix_diag(tf.ones_like(tf.matrix_diag_part(x)))
        return checks_the_diagonal(tf.matrix_triangular_solve)(x, identity)

    _inverse = _forward

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        # The power that 1.13.1 used and tested: 2n, as for a full matrix, rather than n + 1.
        logs = tf.log(tf.abs(tf.matrix_diag_part(self._checked(x))))
        return -2 * tf.cast(tf.shape(x)[-1], x.dtype) * tf.reduce_sum(logs, -1)
