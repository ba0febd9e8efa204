"""Distributions that always give the same value."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import Elementwise, ShapedLike, checked, checked_that
from tfcompat.types import Tensor, TensorLike


class _Point(Elementwise):
    loc, atol, rtol = field("loc"), field("atol"), field("rtol")

    def __init__(self, given: dict[str, Any], loc: Tensor) -> None:
        self._loc = loc
        self._atol, self._rtol = (
            checked(
                tf.cast(0 if each is None else each, loc.dtype),
                given["validate_args"],
                tf.assert_non_negative,
            )
            for each in (given["atol"], given["rtol"])
        )
        self._slack = self._atol + self._rtol * tf.abs(loc)
        super().__init__(given, [loc], is_smooth=False)

    def _is_near(self, x: Tensor) -> Tensor:
        return tf.abs(x - self.loc) <= self._slack

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        return tf.broadcast_to(self.loc, tf.concat([[n], tf.shape(self.loc)], 0))

    def _mean(self) -> Tensor:
        return tf.identity(self.loc)

    _mode = _mean

    def _variance(self) -> Tensor:
        return tf.zeros_like(self.loc)

    def _entropy(self) -> Tensor:
        return tf.zeros(self.batch_shape_tensor(), self.dtype)


class Deterministic(_Point):
    """Always `loc`. Values within `atol + rtol * abs(loc)` of it count as equal."""

    def __init__(
        self,
        loc: TensorLike,
        atol: TensorLike | None = None,
        rtol: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Deterministic",
    ) -> None:
        super().__init__(arguments(locals()), tf.convert_to_tensor(loc))

    def _prob(self, x: Tensor) -> Tensor:
        return tf.cast(self._is_near(x), self.dtype)

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.cast(x >= self.loc - self._slack, self.dtype)


def _checked_vectors(value: Tensor, validate: bool) -> Tensor:
    return checked(value, validate, lambda each: tf.assert_rank_at_least(each, 1))


class VectorDeterministic(ShapedLike, _Point):
    """`Deterministic`, with the last axis of `loc` as the event."""

    _prototype = field("loc")

    def __init__(
        self,
        loc: TensorLike,
        atol: TensorLike | None = None,
        rtol: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "VectorDeterministic",
    ) -> None:
        given = arguments(locals())
        super().__init__(given, _checked_vectors(tf.convert_to_tensor(loc), validate_args))

    def _prob(self, x: Tensor) -> Tensor:
        x = checked_that(
            _checked_vectors(x, self.validate_args),
            self.validate_args,
            lambda x: tf.equal(tf.shape(x)[-1:], self.event_shape_tensor()),
            "`x` and `loc` are not defined in the same space: their lengths differ.",
        )
        return tf.cast(tf.reduce_all(self._is_near(x), -1), self.dtype)
