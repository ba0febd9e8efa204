"""Bijectors that map whole vectors."""

from __future__ import annotations

from tfcompat.backend import constant_value, tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.distributions.base import Bijector, checked, tensors

# Pickles of tfcompat 0.1 look for this here.
from tfcompat.contrib.distributions.matrix_bijectors import FillTriangular  # noqa: F401
from tfcompat.contrib.distributions.scalar_bijectors import assert_nonzero
from tfcompat.types import Tensor, TensorLike


def scale_operator(
    validate: bool,
    diag: Tensor | None = None,
    multiplier: Tensor | None = None,
    tril: Tensor | None = None,
    factor: Tensor | None = None,
    factor_diag: Tensor | None = None,
) -> tf.linalg.LinearOperator:
    """The sum of those parts that are given, of which `diag` or `tril` must be one."""
    terms = [diag, None if tril is None else tf.matrix_diag_part(tril)]
    terms.append(None if multiplier is None else multiplier[..., None])
    first, *others = (each for each in terms if each is not None)
    diagonal = checked(sum(others, first), validate, assert_nonzero)
    if tril is None:
        scale = tf.linalg.LinearOperatorDiag(diagonal, is_non_singular=True)
    else:
        matrices = tf.matrix_set_diag(tril + tf.zeros_like(diagonal)[..., None], diagonal)
        scale = tf.linalg.LinearOperatorLowerTriangular(matrices, is_non_singular=True)
    if factor is None:
        return scale
    return tf.linalg.LinearOperatorLowRankUpdate(
        scale, factor, factor_diag, is_non_singular=True, is_square=True
    )


class AffineLinearOperator(Bijector):
    """`shift + scale @ x`, for a `LinearOperator`."""

    shift, scale = field("shift"), field("scale")

    def __init__(
        self,
        shift: TensorLike | None = None,
        scale: tf.linalg.LinearOperator | None = None,
        validate_args: bool = False,
        name: str = "affine_linear_operator",
    ) -> None:
        if scale is not None and not isinstance(scale, tf.linalg.LinearOperator):
            raise TypeError(f"`scale` must be a LinearOperator, not {type(scale)}.")
        dtype = None if scale is None else scale.dtype
        self._shift = None if shift is None else tf.convert_to_tensor(shift, dtype)
        self._scale = scale
        super().__init__(
            forward_min_event_ndims=1,
            is_constant_jacobian=True,
            validate_args=validate_args,
            name=name,
        )

    def _forward(self, x: Tensor) -> Tensor:
        x = tf.identity(x) if self.scale is None else self.scale.matvec(x)
        return x if self.shift is None else x + self.shift

    def _inverse(self, y: Tensor) -> Tensor:
        y = tf.identity(y) if self.shift is None else y - self.shift
        return y if self.scale is None else self.scale.solvevec(y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.zeros([], x.dtype) if self.scale is None else self.scale.log_abs_determinant()


class Affine(AffineLinearOperator):
    """`shift + scale @ x`, where the scale is the sum of the parts that are given."""

    def __init__(
        self,
        shift: TensorLike | None = None,
        scale_identity_multiplier: TensorLike | None = None,
        scale_diag: TensorLike | None = None,
        scale_tril: TensorLike | None = None,
        scale_perturb_factor: TensorLike | None = None,
        scale_perturb_diag: TensorLike | None = None,
        validate_args: bool = False,
        name: str = "affine",
    ) -> None:
        shift, multiplier, diag, tril, factor, factor_diag = tensors(
            shift,
            scale_identity_multiplier,
            scale_diag,
            scale_tril,
            scale_perturb_factor,
            scale_perturb_diag,
        )
        if factor is None and factor_diag is not None:
            raise ValueError("`scale_perturb_diag` needs a `scale_perturb_factor`.")
        scale, self._multiplier = None, None
        if diag is None and tril is None and factor is not None:
            diag = tf.ones_like(factor[..., 0]) * (1 if multiplier is None else 0)
        if diag is None and tril is None:
            # The length of the vectors is not known yet, so this cannot be an operator.
            self._multiplier = multiplier
        else:
            scale = scale_operator(validate_args, diag, multiplier, tril, factor, factor_diag)
        super().__init__(shift, scale, validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        return super()._forward(x if self._multiplier is None else x * self._multiplier)

    def _inverse(self, y: Tensor) -> Tensor:
        x = super()._inverse(y)
        return x if self._multiplier is None else x / self._multiplier

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        if self._multiplier is None:
            return super()._forward_log_det_jacobian(x)
        return tf.log(tf.abs(self._multiplier)) * tf.cast(tf.shape(x)[-1], x.dtype)


class Permute(Bijector):
    """Reorders the last axis."""

    permutation = field("permutation")

    def __init__(
        self, permutation: TensorLike, validate_args: bool = False, name: str | None = None
    ) -> None:
        self._permutation = tf.convert_to_tensor(permutation)
        if not self._permutation.dtype.is_integer:
            raise TypeError("A permutation holds whole numbers.")
        known = constant_value(self._permutation)
        if known is not None and sorted(known) != list(range(len(known))):
            raise ValueError(f"{known} does not hold each position exactly once.")
        super().__init__(
            forward_min_event_ndims=1,
            is_constant_jacobian=True,
            validate_args=validate_args,
            name=name or "permute",
        )

    def _forward(self, x: Tensor) -> Tensor:
        return tf.gather(x, self.permutation, axis=-1)

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.gather(y, tf.invert_permutation(self.permutation), axis=-1)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return tf.zeros([], y.dtype)


def _with_last(shape: tf.TensorShape, change: int) -> tf.TensorShape:
    if shape.ndims is None:
        return shape
    *first, last = shape.as_list()
    return tf.TensorShape([*first, None if last is None else last + change])


class SoftmaxCentered(Bijector):
    """The softmax of a vector to which a 0 is appended."""

    def __init__(self, validate_args: bool = False, name: str = "softmax_centered") -> None:
        super().__init__(forward_min_event_ndims=1, validate_args=validate_args, name=name)

    def _forward_event_shape(self, input_shape: tf.TensorShape) -> tf.TensorShape:
        return _with_last(input_shape, 1)

    def _inverse_event_shape(self, output_shape: tf.TensorShape) -> tf.TensorShape:
        return _with_last(output_shape, -1)

    def _forward_event_shape_tensor(self, input_shape: Tensor) -> Tensor:
        return input_shape[-1:] + 1

    def _inverse_event_shape_tensor(self, output_shape: Tensor) -> Tensor:
        return output_shape[-1:] - 1

    def _padded(self, x: Tensor) -> Tensor:
        return tf.concat([x, tf.zeros_like(x[..., :1])], -1)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.nn.softmax(self._padded(x))

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.log(y[..., :-1]) - tf.log(y[..., -1:])

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.reduce_sum(tf.nn.log_softmax(self._padded(x)), -1)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return -tf.reduce_sum(tf.log(y), -1)


class Ordered(Bijector):
    """From an increasing vector to its first number and the logarithms of its steps."""

    def __init__(self, validate_args: bool = False, name: str = "ordered") -> None:
        super().__init__(forward_min_event_ndims=1, validate_args=validate_args, name=name)

    def _log_steps(self, x: Tensor) -> Tensor:
        return tf.log(checked(x[..., 1:] - x[..., :-1], self.validate_args))

    def _forward(self, x: Tensor) -> Tensor:
        return tf.concat([x[..., :1], self._log_steps(x)], -1)

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.cumsum(tf.concat([y[..., :1], tf.exp(y[..., 1:])], -1), -1)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return -tf.reduce_sum(self._log_steps(x), -1)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return tf.reduce_sum(y[..., 1:], -1)
