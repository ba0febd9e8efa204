"""Distributions of whole numbers, which they hold as floats."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import (
    Elementwise,
    Wrapper,
    checked,
    checked_that,
    open_uniform,
    tensors,
    util,
)
from tfcompat.types import Distribution, Tensor, TensorFn, TensorLike


class _Counts(Elementwise):
    def _count(self, x: Tensor) -> Tensor:
        return util.embed_check_nonnegative_integer_form(x) if self.validate_args else x


class Poisson(_Counts):
    """The number of events that come at a steady `rate`."""

    rate, log_rate = field("rate"), field("log_rate")

    def __init__(
        self,
        rate: TensorLike | None = None,
        log_rate: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Poisson",
    ) -> None:
        given = arguments(locals())
        if (rate is None) == (log_rate is None):
            raise ValueError("Give exactly one of `rate` and `log_rate`.")
        value = tf.convert_to_tensor(log_rate if rate is None else rate)
        if not value.dtype.is_floating:
            raise TypeError(f"The rate must be a float, not {value.dtype.name}.")
        self._rate = tf.exp(value) if rate is None else checked(value, validate_args)
        self._log_rate = value if rate is None else tf.log(self._rate)
        super().__init__(given, [self._rate], is_smooth=False)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        return tf.random_poisson(self.rate, [n], self.dtype, seed)

    def _log_prob(self, x: Tensor) -> Tensor:
        x = self._count(x)
        return x * self.log_rate - tf.lgamma(1 + x) - self.rate

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.igammac(1 + self._count(x), self.rate)

    def _mean(self) -> Tensor:
        return tf.identity(self.rate)

    _variance = _mean

    def _mode(self) -> Tensor:
        return tf.floor(self.rate)


class _Trials(_Counts):
    """Counts in a series of trials that each succeed with the same probability."""

    logits, probs, total_count = field("logits"), field("probs"), field("total_count")

    def __init__(self, given: dict[str, Any]) -> None:
        validate = given["validate_args"]
        self._logits, self._probs = util.get_logits_and_probs(
            given["logits"], given["probs"], validate_args=validate
        )
        values = [self._probs]
        if "total_count" in given:
            total = tf.convert_to_tensor(given["total_count"], self._probs.dtype)
            self._total_count = checked(total, validate, tf.assert_non_negative)
            values.append(self._total_count)
        super().__init__(given, values, is_smooth=False)


def _beta_cdf(a: Tensor, b: Tensor, x: Tensor) -> Tensor:
    # The kernel does not broadcast.
    zeros = tf.zeros_like(a + b + x)
    return tf.betainc(a + zeros, b + zeros, x + zeros)


class Binomial(_Trials):
    """The number of successes in `total_count` trials. It cannot be sampled."""

    def __init__(
        self,
        total_count: TensorLike,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Binomial",
    ) -> None:
        super().__init__(arguments(locals()))

    def _count(self, x: Tensor) -> Tensor:
        x = super()._count(x)
        return checked(x, self.validate_args, lambda x: tf.assert_less_equal(x, self.total_count))

    def _log_prob(self, counts: Tensor) -> Tensor:
        wins = self._count(counts)
        losses = self.total_count - wins
        orders = tf.lgamma(1 + self.total_count) - tf.lgamma(1 + wins) - tf.lgamma(1 + losses)
        return orders + wins * tf.log(self.probs) + losses * tf.log1p(-self.probs)

    def _cdf(self, counts: Tensor) -> Tensor:
        wins = self._count(counts)
        is_all = tf.equal(wins, self.total_count)
        losses = tf.where_v2(is_all, tf.ones_like(wins), self.total_count - wins)
        below = _beta_cdf(losses, wins + 1, 1 - self.probs)
        return tf.where_v2(is_all, tf.ones_like(below), below)

    def _mean(self) -> Tensor:
        return self.total_count * self.probs

    def _variance(self) -> Tensor:
        return self._mean() * (1 - self.probs)

    def _mode(self) -> Tensor:
        return tf.floor((1 + self.total_count) * self.probs)


class NegativeBinomial(_Trials):
    """The number of successes before `total_count` failures."""

    def __init__(
        self,
        total_count: TensorLike,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "NegativeBinomial",
    ) -> None:
        super().__init__(arguments(locals()))

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        rate = tf.random_gamma([n], self.total_count, tf.exp(-self.logits), self.dtype, seed)
        return tf.random_poisson(rate, [], self.dtype, util.gen_new_seed(seed, "negative_binom"))

    def _log_prob(self, x: Tensor) -> Tensor:
        x, total = self._count(x), self.total_count
        orders = tf.lgamma(total + x) - tf.lgamma(1 + x) - tf.lgamma(total)
        return orders + total * tf.log_sigmoid(-self.logits) + x * tf.log_sigmoid(self.logits)

    def _cdf(self, x: Tensor) -> Tensor:
        return _beta_cdf(self.total_count, 1 + self._count(x), tf.sigmoid(-self.logits))

    def _mean(self) -> Tensor:
        return self.total_count * tf.exp(self.logits)

    def _variance(self) -> Tensor:
        return self._mean() / tf.sigmoid(-self.logits)

    def _mode(self) -> Tensor:
        return tf.floor(tf.nn.relu(self.total_count - 1) * tf.exp(self.logits))


class Geometric(_Trials):
    """The number of failures before the first success."""

    def __init__(
        self,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Geometric",
    ) -> None:
        super().__init__(arguments(locals()))
        self._probs = checked(self._probs, validate_args)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        uniform = open_uniform(self._draws(n), self.dtype, seed)
        return tf.floor(tf.log(uniform) / tf.log1p(-self.probs))

    def _log_prob(self, x: Tensor) -> Tensor:
        return tf.math.xlogy(tf.floor(self._count(x)), 1 - self.probs) + tf.log(self.probs)

    def _cdf(self, x: Tensor) -> Tensor:
        trials = tf.nn.relu(1 + tf.floor(self._count(x)))
        return -tf.expm1(tf.math.xlogy(trials, 1 - self.probs))

    def _entropy(self) -> Tensor:
        message = "Entropy is undefined if every trial succeeds."
        probs = checked_that(self.probs, self.validate_args, lambda p: p < 1, message)
        return tf.nn.softplus(self.logits) / probs - self.logits

    def _mean(self) -> Tensor:
        return tf.exp(-self.logits)

    def _variance(self) -> Tensor:
        return self._mean() / self.probs

    def _mode(self) -> Tensor:
        return self._for_each(0)


class QuantizedDistribution(Wrapper):
    """A number from `distribution`, rounded up, and then held between `low` and `high`."""

    distribution, low, high = field("distribution"), field("low"), field("high")

    def __init__(
        self,
        distribution: Distribution,
        low: TensorLike | None = None,
        high: TensorLike | None = None,
        validate_args: bool = False,
        name: str = "QuantizedDistribution",
    ) -> None:
        given = arguments(locals())
        _, low, high = tensors(tf.zeros([], distribution.dtype), low, high)
        if low is not None and high is not None:
            message = "`low` must be strictly less than `high`."
            low = checked_that(low, validate_args, lambda low: low < high, message)
        self._low, self._high = (
            None if each is None else checked(each, validate_args, util.assert_integer_form)
            for each in (low, high)
        )
        super().__init__(given, distribution, name, tf.distributions.NOT_REPARAMETERIZED)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        x = tf.ceil(self.distribution.sample(n, seed))
        x = x if self.low is None else tf.maximum(x, self.low)
        return x if self.high is None else tf.minimum(x, self.high)

    def _bounded(self, method: str, at: Tensor, below: float, above: float) -> Tensor:
        value = getattr(self.distribution, method)(at)
        if self.low is not None:
            value = tf.where_v2(at < self.low, tf.constant(below, self.dtype), value)
        if self.high is not None:
            value = tf.where_v2(at >= self.high, tf.constant(above, self.dtype), value)
        return value

    def _cdf(self, y: Tensor) -> Tensor:
        return self._bounded("cdf", tf.floor(y), 0, 1)

    def _log_cdf(self, y: Tensor) -> Tensor:
        return self._bounded("log_cdf", tf.floor(y), -float("inf"), 0)

    def _survival_function(self, y: Tensor) -> Tensor:
        return self._bounded("survival_function", tf.ceil(y), 1, 0)

    def _log_survival_function(self, y: Tensor) -> Tensor:
        return self._bounded("log_survival_function", tf.ceil(y), 0, -float("inf"))

    def _step(self, below: TensorFn, above: TensorFn, y: Tensor) -> tuple[Tensor, Tensor]:
        """The two values whose difference is the mass at `y`, from the tail that is more exact."""
        if self.validate_args:
            y = checked(y, True, util.assert_integer_form)
        left, right = (below(y), below(y - 1)), (above(y - 1), above(y))
        is_right = right[1] < left[0]
        return tf.where_v2(is_right, right[0], left[0]), tf.where_v2(is_right, right[1], left[1])

    def _prob(self, y: Tensor) -> Tensor:
        larger, smaller = self._step(self.cdf, self.survival_function, y)
        return larger - smaller

    def _log_prob(self, y: Tensor) -> Tensor:
        larger, smaller = self._step(self.log_cdf, self.log_survival_function, y)
        return larger + tf.log(1 - tf.exp(smaller - larger))
