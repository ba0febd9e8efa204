"""Categories as one-hot vectors, and their differentiable relaxations."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import (
    Distribution,
    ShapedLike,
    checked,
    divergence_within,
    open_uniform,
    records_arguments,
    settings,
    util,
)
from tfcompat.contrib.distributions.continuous import Logistic
from tfcompat.contrib.distributions.scalar_bijectors import Exp, Sigmoid
from tfcompat.contrib.distributions.transformed import TransformedDistribution
from tfcompat.types import DType, Tensor, TensorLike


class _OverClasses(ShapedLike):
    logits, probs, event_size = field("logits"), field("probs"), field("event_size")
    _prototype = logits

    def __init__(
        self,
        given: dict[str, Any],
        reparameterization_type: tf.distributions.ReparameterizationType,
    ) -> None:
        self._logits, self._probs = util.get_logits_and_probs(
            given["logits"], given["probs"], True, given["validate_args"]
        )
        self._event_size = tf.shape(self._logits)[-1]
        dtype, parents = given["dtype"] or self._logits.dtype, [self._logits, self._probs]
        super().__init__(dtype, reparameterization_type, graph_parents=parents, **settings(given))


class OneHotCategorical(_OverClasses):
    """One of several classes, as a vector with a single 1."""

    def __init__(
        self,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        dtype: DType = tf.int32,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "OneHotCategorical",
    ) -> None:
        super().__init__(arguments(locals()), tf.distributions.NOT_REPARAMETERIZED)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        chosen = tf.multinomial(tf.reshape(self.logits, [-1, self.event_size]), n, seed)
        vectors = tf.one_hot(tf.transpose(chosen), self.event_size, dtype=self.dtype)
        return tf.reshape(vectors, tf.concat([[n], tf.shape(self.logits)], 0))

    def _log_prob(self, x: Tensor) -> Tensor:
        x = tf.cast(x, self.logits.dtype)
        x = checked(x, self.validate_args, lambda x: tf.assert_near(tf.reduce_sum(x, -1), 1))
        # As with the labels of a cross entropy, no gradient flows into the sample.
        log_probs = tf.nn.log_softmax(self.logits)
        return tf.reduce_sum(tf.math.multiply_no_nan(log_probs, tf.stop_gradient(x)), -1)

    def _entropy(self) -> Tensor:
        return -tf.reduce_sum(tf.nn.log_softmax(self.logits) * self.probs, -1)

    def _mode(self) -> Tensor:
        mode = tf.one_hot(tf.argmax(self.logits, -1), self.event_size, dtype=self.dtype)
        return shaped(mode, self.logits.shape)

    def _variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def _covariance(self) -> Tensor:
        return tf.matrix_diag(self.probs) - self.probs[..., None] * self.probs[..., None, :]


@divergence_within(OneHotCategorical)
def _divergence(a: Distribution, b: Distribution, name: str | None = None) -> Tensor:
    ratios = tf.nn.log_softmax(a.logits) - tf.nn.log_softmax(b.logits)
    return tf.reduce_sum(tf.nn.softmax(a.logits) * ratios, -1, name=name)


class ExpRelaxedOneHotCategorical(_OverClasses):
    """The logarithm of a Gumbel-softmax sample."""

    temperature = field("temperature")

    def __init__(
        self,
        temperature: TensorLike,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        dtype: DType | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "ExpRelaxedOneHotCategorical",
    ) -> None:
        super().__init__(arguments(locals()), tf.distributions.FULLY_REPARAMETERIZED)
        self._temperature = checked(tf.cast(temperature, self.dtype), validate_args)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        uniform = open_uniform(tf.concat([[n], tf.shape(self.logits)], 0), self.dtype, seed)
        noisy = self.logits - tf.log(-tf.log(uniform))
        return tf.nn.log_softmax(noisy / self.temperature[..., None])

    def _log_prob(self, x: Tensor) -> Tensor:
        x = checked(x, self.validate_args, tf.assert_non_positive)
        count = tf.cast(self.event_size, self.dtype)
        shares = tf.nn.log_softmax(self.logits - x * self.temperature[..., None])
        return tf.reduce_sum(shares, -1) + tf.lgamma(count) + (count - 1) * tf.log(self.temperature)


class RelaxedOneHotCategorical(TransformedDistribution):
    """The Gumbel-softmax distribution, whose samples near one-hot vectors as it cools."""

    @records_arguments
    def __init__(
        self,
        temperature: TensorLike,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        dtype: DType | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "RelaxedOneHotCategorical",
    ) -> None:
        logarithm = ExpRelaxedOneHotCategorical(
            temperature, logits, probs, dtype, validate_args, allow_nan_stats
        )
        super().__init__(logarithm, Exp(), name=name)


class RelaxedBernoulli(TransformedDistribution):
    """A number between 0 and 1, which nears one of the two as the temperature falls."""

    temperature, logits, probs = field("temperature"), field("logits"), field("probs")

    @records_arguments
    def __init__(
        self,
        temperature: TensorLike,
        logits: TensorLike | None = None,
        probs: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "RelaxedBernoulli",
    ) -> None:
        self._logits, self._probs = util.get_logits_and_probs(logits, probs, False, validate_args)
        self._temperature = checked(tf.cast(temperature, self._logits.dtype), validate_args)
        heat = self._temperature
        logistic = Logistic(self._logits / heat, 1 / heat, validate_args, allow_nan_stats)
        super().__init__(logistic, Sigmoid(validate_args), validate_args=validate_args, name=name)
