"""Distributions of single real numbers."""

from __future__ import annotations

import math
from typing import Any

from tfcompat.backend import private, tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import (
    Elementwise,
    checked,
    open_uniform,
    records_arguments,
    shaped_like_a_sample,
    tensors,
)

# Pickles of tfcompat 0.1 look for this here.
from tfcompat.contrib.distributions.deterministic import Deterministic  # noqa: F401
from tfcompat.types import Tensor, TensorLike


class _LocationScale(Elementwise):
    loc, scale = field("loc"), field("scale")

    def __init__(self, given: dict[str, Any]) -> None:
        loc, scale = tensors(given["loc"], given["scale"])
        self._loc = checked(loc, given["validate_args"], lambda _: tf.assert_positive(scale))
        self._scale = checked(scale, given["validate_args"])
        super().__init__(given, [self._loc, self._scale], is_smooth=True)

    _param_shapes = shaped_like_a_sample("loc", "scale")

    def _z(self, x: Tensor) -> Tensor:
        return (x - self.loc) / self.scale

    def _mode(self) -> Tensor:
        return self._for_each(self.loc)


class Logistic(_LocationScale):
    """The distribution whose cumulative function is a sigmoid."""

    def __init__(
        self,
        loc: TensorLike,
        scale: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Logistic",
    ) -> None:
        super().__init__(arguments(locals()))

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        uniform = open_uniform(self._draws(n), self.dtype, seed)
        return self.loc + self.scale * (tf.log(uniform) - tf.log1p(-uniform))

    def _log_prob(self, x: Tensor) -> Tensor:
        z = self._z(x)
        return -z - 2 * tf.nn.softplus(-z) - tf.log(self.scale)

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.sigmoid(self._z(x))

    def _log_cdf(self, x: Tensor) -> Tensor:
        return tf.log_sigmoid(self._z(x))

    def _survival_function(self, x: Tensor) -> Tensor:
        return tf.sigmoid(-self._z(x))

    def _log_survival_function(self, x: Tensor) -> Tensor:
        return tf.log_sigmoid(-self._z(x))

    def _entropy(self) -> Tensor:
        return self._for_each(2 + tf.log(self.scale))

    def _mean(self) -> Tensor:
        return self._mode()

    def _stddev(self) -> Tensor:
        return self._for_each(self.scale * (math.pi / math.sqrt(3)))


class Cauchy(_LocationScale):
    """The ratio of two standard normal numbers, scaled and shifted. It has no mean."""

    def __init__(
        self,
        loc: TensorLike,
        scale: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Cauchy",
    ) -> None:
        super().__init__(arguments(locals()))

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        return self._quantile(tf.random_uniform(self._draws(n), dtype=self.dtype, seed=seed))

    def _log_prob(self, x: Tensor) -> Tensor:
        return -tf.log1p(tf.square(self._z(x))) - tf.log(math.pi * self.scale)

    def _cdf(self, x: Tensor) -> Tensor:
        return 0.5 + tf.atan(self._z(x)) / math.pi

    def _quantile(self, p: Tensor) -> Tensor:
        return self.loc + self.scale * tf.tan(math.pi * (p - 0.5))

    def _entropy(self) -> Tensor:
        return self._for_each(tf.log(4 * math.pi * self.scale))

    def _mean(self) -> Tensor:
        if not self.allow_nan_stats:
            raise ValueError("A Cauchy distribution has neither a mean nor a variance.")
        return self._for_each(math.nan)

    _stddev = _mean


class HalfNormal(Elementwise):
    """The absolute value of a normal number whose mean is 0."""

    scale = field("scale")
    _param_shapes = shaped_like_a_sample("scale")

    def __init__(
        self,
        scale: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "HalfNormal",
    ) -> None:
        self._scale = checked(tf.convert_to_tensor(scale), validate_args)
        super().__init__(arguments(locals()), [self._scale], is_smooth=True)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        return tf.abs(self.scale * tf.random_normal(self._draws(n), dtype=self.dtype, seed=seed))

    def _prob(self, x: Tensor) -> Tensor:
        density = math.sqrt(2 / math.pi) / self.scale * tf.exp(-0.5 * tf.square(x / self.scale))
        return density * tf.cast(x >= 0, self.dtype)

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.erf(tf.nn.relu(x) / (self.scale * math.sqrt(2)))

    def _quantile(self, p: Tensor) -> Tensor:
        return math.sqrt(2) * self.scale * private.erfinv(p)

    def _entropy(self) -> Tensor:
        return 0.5 * tf.log(math.pi / 2 * tf.square(self.scale)) + 0.5

    def _mean(self) -> Tensor:
        return self.scale * math.sqrt(2) / math.sqrt(math.pi)

    def _mode(self) -> Tensor:
        return self._for_each(0)

    def _variance(self) -> Tensor:
        return tf.square(self.scale) * (1 - 2 / math.pi)


class InverseGamma(Elementwise):
    """The reciprocal of a gamma-distributed number."""

    concentration, rate = field("concentration"), field("rate")
    _param_shapes = shaped_like_a_sample("concentration", "rate")

    def __init__(
        self,
        concentration: TensorLike,
        rate: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "InverseGamma",
    ) -> None:
        given = arguments(locals())
        values = [checked(each, validate_args) for each in tensors(concentration, rate)]
        self._concentration, self._rate = values
        super().__init__(given, values, is_smooth=False)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        return 1 / tf.random_gamma([n], self.concentration, self.rate, self.dtype, seed)

    def _log_prob(self, x: Tensor) -> Tensor:
        x, a = checked(x, self.validate_args), self.concentration
        return a * tf.log(self.rate) - tf.lgamma(a) - (a + 1) * tf.log(x) - self.rate / x

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.igammac(self.concentration, self.rate / checked(x, self.validate_args))

    def _entropy(self) -> Tensor:
        a = self.concentration
        return a + tf.log(self.rate) + tf.lgamma(a) - (1 + a) * tf.digamma(a)

    def _mean(self) -> Tensor:
        return self._defined_where(self.concentration > 1, self.rate / (self.concentration - 1))

    def _variance(self) -> Tensor:
        a = self.concentration
        return self._defined_where(a > 2, tf.square(self.rate / (a - 1)) / (a - 2))

    def _mode(self) -> Tensor:
        return self.rate / (self.concentration + 1)


class InverseGammaWithSoftplusConcentrationRate(InverseGamma):
    """Its parameters are the softplus of those given."""

    @records_arguments
    def __init__(
        self,
        concentration: TensorLike,
        rate: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "InverseGammaWithSoftplusConcentrationRate",
    ) -> None:
        concentration, rate = map(tf.nn.softplus, tensors(concentration, rate))
        super().__init__(concentration, rate, validate_args, allow_nan_stats, name)


class Chi2(tf.distributions.Gamma):
    """The sum of the squares of `df` standard normal numbers."""

    df = field("df")
    _param_shapes = shaped_like_a_sample("df")

    @records_arguments
    def __init__(
        self,
        df: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Chi2",
    ) -> None:
        self._df = tf.convert_to_tensor(df)
        half = tf.constant(0.5, self._df.dtype)
        super().__init__(half * self._df, half, validate_args, allow_nan_stats, name)


class Chi2WithAbsDf(Chi2):
    """It has `floor(abs(df))` degrees of freedom."""

    @records_arguments
    def __init__(
        self,
        df: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Chi2WithAbsDf",
    ) -> None:
        super().__init__(tf.floor(tf.abs(df)), validate_args, allow_nan_stats, name)
