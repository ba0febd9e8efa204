"""Bijectors that map each number by itself."""

from __future__ import annotations

import math

from tfcompat.backend import constant_value, tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.distributions.base import Bijector, checked, checked_that, tensors, util
from tfcompat.types import Operation, Tensor, TensorLike


class _Elementwise(Bijector):
    def __init__(self, validate_args: bool, name: str, **more: object) -> None:
        super().__init__(forward_min_event_ndims=0, validate_args=validate_args, name=name, **more)


def assert_nonzero(value: Tensor) -> Operation:
    return tf.assert_none_equal(value, tf.zeros([], value.dtype))


class AffineScalar(_Elementwise):
    """`shift + scale * x`."""

    shift, scale = field("shift"), field("scale")

    def __init__(
        self,
        shift: TensorLike | None = None,
        scale: TensorLike | None = None,
        validate_args: bool = False,
        name: str = "affine_scalar",
    ) -> None:
        self._shift, scale = tensors(shift, scale)
        self._scale = None if scale is None else checked(scale, validate_args, assert_nonzero)
        super().__init__(validate_args, name, is_constant_jacobian=True)

    def _forward(self, x: Tensor) -> Tensor:
        x = tf.identity(x) if self.scale is None else x * self.scale
        return x if self.shift is None else x + self.shift

    def _inverse(self, y: Tensor) -> Tensor:
        y = tf.identity(y) if self.shift is None else y - self.shift
        return y if self.scale is None else y / self.scale

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.zeros([], x.dtype) if self.scale is None else tf.log(tf.abs(self.scale))


class PowerTransform(_Elementwise):
    """`(1 + power * x) ** (1 / power)`, which for a power of 0 is `exp(x)`."""

    power = field("power")

    def __init__(
        self, power: TensorLike = 0.0, validate_args: bool = False, name: str = "power_transform"
    ) -> None:
        known = constant_value(tf.convert_to_tensor(power))
        if known is None or known < 0:
            raise ValueError("`power` must be a constant that is not negative.")
        self._power = float(known)
        super().__init__(validate_args, name)

    def _log_forward(self, x: Tensor) -> Tensor:
        if not self.power:
            return x
        x = checked(x, self.validate_args, lambda x: tf.assert_non_negative(1 + self.power * x))
        return tf.log1p(x * self.power) / self.power

    def _forward(self, x: Tensor) -> Tensor:
        return tf.exp(self._log_forward(x))

    def _inverse(self, y: Tensor) -> Tensor:
        log_y = tf.log(checked(y, self.validate_args))
        return tf.expm1(log_y * self.power) / self.power if self.power else log_y

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return (1 - self.power) * self._log_forward(x)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return (self.power - 1) * tf.log(checked(y, self.validate_args))


class Exp(PowerTransform):
    """`exp(x)`."""

    def __init__(self, validate_args: bool = False, name: str = "exp") -> None:
        super().__init__(0.0, validate_args, name)


class Sigmoid(_Elementwise):
    """`1 / (1 + exp(-x))`."""

    def __init__(self, validate_args: bool = False, name: str = "sigmoid") -> None:
        super().__init__(validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.sigmoid(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.log(y) - tf.log1p(-y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.log_sigmoid(x) + tf.log_sigmoid(-x)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return -tf.log(y) - tf.log1p(-y)


class Softplus(_Elementwise):
    """`c * log(1 + exp(x / c))`, where `c` is `hinge_softness` or 1."""

    hinge_softness = field("hinge_softness")

    def __init__(
        self,
        hinge_softness: TensorLike | None = None,
        validate_args: bool = False,
        name: str = "softplus",
    ) -> None:
        (hinge,) = tensors(hinge_softness)
        self._hinge_softness = (
            None if hinge is None else checked(hinge, validate_args, assert_nonzero)
        )
        super().__init__(validate_args, name)

    def _softness(self, like: Tensor) -> Tensor:
        return tf.cast(1 if self.hinge_softness is None else self.hinge_softness, like.dtype)

    def _forward(self, x: Tensor) -> Tensor:
        return self._softness(x) * tf.nn.softplus(x / self._softness(x))

    def _inverse(self, y: Tensor) -> Tensor:
        return self._softness(y) * util.softplus_inverse(y / self._softness(y))

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.log_sigmoid(x / self._softness(x))

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        return -tf.log(-tf.expm1(-y / self._softness(y)))


class Softsign(_Elementwise):
    """`x / (1 + abs(x))`."""

    def __init__(self, validate_args: bool = False, name: str = "softsign") -> None:
        super().__init__(validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.nn.softsign(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return y / checked(1 - tf.abs(y), self.validate_args)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return -2 * tf.log1p(tf.abs(x))


class Square(_Elementwise):
    """`x ** 2`, for `x` that is not negative."""

    def __init__(self, validate_args: bool = False, name: str = "square") -> None:
        super().__init__(validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.square(checked(x, self.validate_args, tf.assert_non_negative))

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.sqrt(checked(y, self.validate_args, tf.assert_non_negative))

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return math.log(2) + tf.log(x)


class AbsoluteValue(_Elementwise):
    """`abs(x)`. Its inverse gives both numbers, the negative one first."""

    _is_injective = False

    def __init__(self, validate_args: bool = False, name: str = "absolute_value") -> None:
        super().__init__(validate_args, name, is_constant_jacobian=True)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.abs(x)

    def _inverse(self, y: Tensor) -> tuple[Tensor, Tensor]:
        y = checked(y, self.validate_args, tf.assert_non_negative)
        return -y, y

    def _inverse_log_det_jacobian(self, y: Tensor) -> tuple[Tensor, Tensor]:
        zero = tf.zeros([], y.dtype)
        return (checked(zero, self.validate_args, lambda _: tf.assert_non_negative(y)),) * 2


class Gumbel(_Elementwise):
    """The cumulative function of a Gumbel distribution."""

    loc, scale = field("loc"), field("scale")

    def __init__(
        self,
        loc: TensorLike = 0.0,
        scale: TensorLike = 1.0,
        validate_args: bool = False,
        name: str = "gumbel",
    ) -> None:
        self._loc, scale = tensors(loc, scale)
        self._scale = checked(scale, validate_args)
        super().__init__(validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.exp(-tf.exp((self.loc - x) / self.scale))

    def _inverse(self, y: Tensor) -> Tensor:
        return self.loc - self.scale * tf.log(-tf.log(y))

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        below = (self.loc - x) / self.scale
        return below - tf.exp(below) - tf.log(self.scale)


class SinhArcsinh(_Elementwise):
    """`sinh((arcsinh(x) + skewness) * tailweight)`."""

    skewness, tailweight = field("skewness"), field("tailweight")

    def __init__(
        self,
        skewness: TensorLike | None = None,
        tailweight: TensorLike | None = None,
        validate_args: bool = False,
        name: str = "SinhArcsinh",
    ) -> None:
        self._skewness, weight = tensors(
            0.0 if skewness is None else skewness, 1.0 if tailweight is None else tailweight
        )
        self._tailweight = checked(weight, validate_args)
        super().__init__(validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        return tf.sinh((tf.asinh(x) + self.skewness) * self.tailweight)

    def _inverse(self, y: Tensor) -> Tensor:
        return tf.sinh(tf.asinh(y) / self.tailweight - self.skewness)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        plain = tf.asinh(x)
        slope = tf.cosh((plain + self.skewness) * self.tailweight) / tf.cosh(plain)
        return tf.log(slope) + tf.log(self.tailweight)

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        plain = tf.asinh(y)
        # `cosh(plain)` would overflow for the largest `y`, where it equals `abs(y)`.
        run = tf.where_v2(tf.abs(y) < 1e8, tf.cosh(plain), tf.abs(y))
        slope = tf.cosh(plain / self.tailweight - self.skewness) / run
        return tf.log(slope) - tf.log(self.tailweight)


def _checked_fraction(x: Tensor, validate: bool) -> Tensor:
    x = checked_that(x, validate, lambda x: x >= 0, "A sample must be non-negative.")
    return checked_that(x, validate, lambda x: x <= 1, "A sample cannot exceed 1.")


class Kumaraswamy(_Elementwise):
    """The quantile function of a Kumaraswamy distribution."""

    concentration1, concentration0 = field("concentration1"), field("concentration0")

    def __init__(
        self,
        concentration1: TensorLike = None,
        concentration0: TensorLike = None,
        validate_args: bool = False,
        name: str = "kumaraswamy",
    ) -> None:
        self._concentration1, self._concentration0 = (
            checked(tf.convert_to_tensor(each), validate_args)
            for each in tensors(concentration1, concentration0)
        )
        super().__init__(validate_args, name)

    def _forward(self, x: Tensor) -> Tensor:
        rest = tf.log1p(-_checked_fraction(x, self.validate_args)) / self.concentration0
        return (-tf.expm1(rest)) ** (1 / self.concentration1)

    def _inverse(self, y: Tensor) -> Tensor:
        rest = 1 - _checked_fraction(y, self.validate_args) ** self.concentration1
        return 1 - rest**self.concentration0

    def _inverse_log_det_jacobian(self, y: Tensor) -> Tensor:
        a, b = self.concentration1, self.concentration0
        y = _checked_fraction(y, self.validate_args)
        return tf.log(a) + tf.log(b) + (a - 1) * tf.log(y) + (b - 1) * tf.log1p(-(y**a))


class Weibull(_Elementwise):
    """The cumulative function of a Weibull distribution."""

    scale, concentration = field("scale"), field("concentration")

    def __init__(
        self,
        scale: TensorLike = 1.0,
        concentration: TensorLike = 1.0,
        validate_args: bool = False,
        name: str = "weibull",
    ) -> None:
        self._scale, self._concentration = (
            checked(each, validate_args) for each in tensors(scale, concentration)
        )
        super().__init__(validate_args, name)

    def _z(self, x: Tensor) -> Tensor:
        return checked(x, self.validate_args, tf.assert_non_negative) / self.scale

    def _forward(self, x: Tensor) -> Tensor:
        return -tf.expm1(-(self._z(x) ** self.concentration))

    def _inverse(self, y: Tensor) -> Tensor:
        hazard = -tf.log1p(-_checked_fraction(y, self.validate_args))
        return self.scale * hazard ** (1 / self.concentration)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        z, k = self._z(x), self.concentration
        return tf.log(k / self.scale) + (k - 1) * tf.log(z) - z**k
