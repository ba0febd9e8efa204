"""Distributions that pass through a bijector, with or without conditions."""

from __future__ import annotations

from functools import partialmethod
from typing import Any, Callable

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import constant_value, private, tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import (
    Distribution,
    PlainBijector,
    Wrapper,
    checked_that,
    last_axes,
    rank_of,
    static_shape,
)
from tfcompat.types import Shape, Tensor, TensorLike


class TransformedDistribution(Wrapper):
    """`bijector.forward` of a sample. The shapes make a batch or an event of a scalar one."""

    distribution, bijector = field("distribution"), field("bijector")

    def __init__(
        self,
        distribution: Distribution,
        bijector: PlainBijector | None = None,
        batch_shape: TensorLike | None = None,
        event_shape: TensorLike | None = None,
        validate_args: bool = False,
        name: str | None = None,
    ) -> None:
        given = arguments(locals())
        name = name or (bijector.name if bijector else "") + distribution.name
        self._bijector = bijector or private.IdentityBijector(validate_args)
        self._new_batch = _override(
            batch_shape, distribution.batch_shape, distribution.is_scalar_batch, validate_args
        )
        self._new_event = _override(
            event_shape, distribution.event_shape, distribution.is_scalar_event, validate_args
        )
        # The inner distribution keeps its batch last, so a new event must lead while it works.
        self._event_leads = self._new_event is not None and distribution.batch_shape.ndims != 0
        super().__init__(given, distribution, name)

    def _batch_shape(self) -> tf.TensorShape:
        return super()._batch_shape() if self._new_batch is None else static_shape(self._new_batch)

    def _batch_shape_tensor(self) -> Tensor:
        return _either(self._new_batch, super()._batch_shape_tensor())

    def _event_shape(self) -> tf.TensorShape:
        before = (
            super()._event_shape() if self._new_event is None else static_shape(self._new_event)
        )
        return self.bijector.forward_event_shape(before)

    def _event_shape_tensor(self) -> Tensor:
        before = _either(self._new_event, super()._event_shape_tensor())
        return self.bijector.forward_event_shape_tensor(before)

    def _sample_n(self, n: Tensor, seed: int | None = None, **conditions: Any) -> Tensor:
        """Samples of the inner distribution, before the bijector is applied."""
        shapes = [[n], self._new_batch, self._new_event]
        shapes = [self._new_event, [n], self._new_batch] if self._event_leads else shapes
        shape = tf.concat([each for each in shapes if each is not None], 0)
        x = self.distribution.sample(shape, seed, **conditions)
        return _roll_axes(x, -tf.size(self._new_event)) if self._event_leads else x

    def _call_sample_n(
        self,
        sample_shape: TensorLike,
        seed: int,
        name: str,
        bijector_kwargs: dict[str, object] | None = None,
        distribution_kwargs: dict[str, object] | None = None,
    ) -> Tensor:
        # The bijector comes last, so that it knows the result and need not invert it in `log_prob`.
        with self._name_scope(name):
            shape = tf.convert_to_tensor(sample_shape, tf.int32)
            shape, n = self._expand_sample_shape_to_vector(shape, "sample_shape")
            x = self._sample_n(n, seed, **(distribution_kwargs or {}))
            x = tf.reshape(x, tf.concat([shape, tf.shape(x)[1:]], 0))
            if self._new_event is not None or self.distribution.event_shape.ndims:
                inner = self.bijector.inverse_event_shape(self.event_shape)
                x.set_shape(static_shape(shape).concatenate(self.batch_shape).concatenate(inner))
            y = self.bijector.forward(x, **(bijector_kwargs or {}))
            return self._set_sample_static_shape(y, shape)

    def _event_rank(self) -> int | Tensor:
        return rank_of(self.event_shape, self.event_shape_tensor)

    def _log_prob(
        self,
        y: Tensor,
        bijector_kwargs: dict[str, object] | None = None,
        distribution_kwargs: dict[str, object] | None = None,
    ) -> Tensor:
        conditions = bijector_kwargs or {}
        x = self.bijector.inverse(y, **conditions)
        stretch = self.bijector.inverse_log_det_jacobian(y, self._event_rank(), **conditions)
        if self.bijector._is_injective:
            return self._log_prob_from(x, stretch, distribution_kwargs or {})
        branches = [
            self._log_prob_from(*each, distribution_kwargs or {}) for each in zip(x, stretch)
        ]
        return tf.reduce_logsumexp(branches, 0)

    def _log_prob_from(self, x: Tensor, stretch: Tensor, conditions: dict[str, object]) -> Tensor:
        if self._new_event is None:
            inner = self.distribution.log_prob(x, **conditions)
        elif self._event_leads:
            count = tf.size(self._new_event)
            each = self.distribution.log_prob(_roll_axes(x, count), **conditions)
            inner = tf.reduce_sum(each, tf.range(count))
        else:
            each = self.distribution.log_prob(x, **conditions)
            inner = tf.reduce_sum(each, last_axes(tf.size(self._new_event)))
        return inner + tf.cast(stretch, inner.dtype)

    def _require_monotonic(self, method: str) -> None:
        if self._new_event is not None or not self.bijector._is_injective:
            reason = "overriding event_shape, or when the bijector is not injective"
            raise NotImplementedError(f"{method} is not implemented when {reason}.")

    def _inner(
        self,
        method: str,
        y: Tensor,
        bijector_kwargs: dict[str, object] | None = None,
        distribution_kwargs: dict[str, object] | None = None,
    ) -> Tensor:
        self._require_monotonic(method)
        x = self.bijector.inverse(y, **(bijector_kwargs or {}))
        return getattr(self.distribution, method)(x, **(distribution_kwargs or {}))

    _cdf, _log_cdf = partialmethod(_inner, "cdf"), partialmethod(_inner, "log_cdf")
    _survival_function = partialmethod(_inner, "survival_function")
    _log_survival_function = partialmethod(_inner, "log_survival_function")

    def _quantile(self, value: Tensor) -> Tensor:
        self._require_monotonic("quantile")
        return self.bijector.forward(self.distribution.quantile(value))

    def _entropy(self) -> Tensor:
        if not (self.bijector.is_constant_jacobian and self.bijector._is_injective):
            raise NotImplementedError("entropy needs an injective bijector of constant Jacobian.")
        inner = self.distribution.entropy()
        if self._new_event is not None:
            inner *= tf.cast(tf.reduce_prod(self._new_event), inner.dtype)
        batch = self.batch_shape_tensor()
        anywhere = tf.zeros(tf.concat([batch, self.event_shape_tensor()], 0), self.dtype)
        stretch = self.bijector.inverse_log_det_jacobian(anywhere, self._event_rank())
        entropy = tf.broadcast_to(inner, batch) - tf.cast(stretch, inner.dtype)
        return shaped(entropy, self.batch_shape)


def _override(
    shape: TensorLike | None, replaced: Shape, is_scalar: Callable[[], Tensor], validate: bool
) -> Tensor | None:
    """None if `shape` is known to be empty. One of unknown length may yet turn out to be."""
    if shape is None:
        return None
    shape = tf.convert_to_tensor(shape, tf.int32)
    length = shape.shape.with_rank(1).num_elements()
    if length == 0:
        return None
    known = constant_value(shape)
    message = "A new shape must be positive, and can replace only a scalar one."
    if (length and replaced.ndims) or (known is not None and min(known) < 1):
        raise ValueError(message)
    return checked_that(
        shape,
        validate and (known is None or replaced.ndims is None),
        lambda sizes: (sizes > 0) & is_scalar(),
        message,
    )


def _either(new: Tensor | None, replaced: Tensor) -> Tensor:
    """Whichever of the two shapes is not empty."""
    if new is None:
        return replaced
    return new if new.shape.num_elements() else tf.concat([new, replaced], 0)


def _roll_axes(x: Tensor, count: int | Tensor) -> Tensor:
    """Moves the last `count` axes to the front, or for a negative count the first to the end."""
    rank = tf.rank(x)
    return tf.transpose(x, (tf.range(rank) - count) % rank)


def _conditional(method: str) -> Callable[..., Tensor]:
    def call(
        self: Distribution, value: TensorLike, name: str = method, **condition_kwargs: object
    ) -> Tensor:
        return getattr(self, f"_call_{method}")(value, name, **condition_kwargs)

    call.__name__, call.__doc__ = method, f"`{method}`, given the conditions."
    return call


class ConditionalDistribution(Distribution):
    """A distribution whose methods pass further keywords on to their implementations."""

    def sample(
        self,
        sample_shape: TensorLike = (),
        seed: int | None = None,
        name: str = "sample",
        **condition_kwargs: object,
    ) -> Tensor:
        """Samples, given the conditions."""
        return self._call_sample_n(sample_shape, seed, name, **condition_kwargs)

    prob, log_prob = _conditional("prob"), _conditional("log_prob")
    cdf, log_cdf = _conditional("cdf"), _conditional("log_cdf")
    survival_function = _conditional("survival_function")
    log_survival_function = _conditional("log_survival_function")


class ConditionalTransformedDistribution(ConditionalDistribution, TransformedDistribution):
    """Its methods take `bijector_kwargs` and `distribution_kwargs`."""
