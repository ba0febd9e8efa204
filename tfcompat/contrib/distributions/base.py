"""What the distributions and bijectors have in common."""

from __future__ import annotations

import functools
import inspect
from typing import Any, Callable, Sequence, TypeVar

import numpy as np

from tfcompat.adapters.bad_data import fails_when_run, raises_on_failure
from tfcompat.adapters.tensors import after
from tfcompat.adapters.wrapping import adapter
from tfcompat.backend import constant_value, private, tf
from tfcompat.contrib.attributes import arguments
from tfcompat.core.patching import Function
from tfcompat.types import DType, Operation, Tensor, TensorFn, TensorLike

util = private.distribution_util
Distribution: Any = tf.distributions.Distribution
PlainBijector: Any = private.Bijector
static_shape = private.constant_value_as_shape
cholesky = raises_on_failure(tf.cholesky)
_Function = TypeVar("_Function")


def divergence_within(family: type) -> Callable[[_Function], _Function]:
    """Registers a function as the KL divergence between two members of `family`."""
    return tf.distributions.RegisterKL(family, family)


def tensors(*values: TensorLike) -> list[Tensor]:
    """The values as tensors of one type, which the first that has a type decides. None stays."""
    typed = [each for each in values if hasattr(each, "dtype")]
    dtype = tf.as_dtype(typed[0].dtype).base_dtype if typed else None
    return [None if each is None else tf.convert_to_tensor(each, dtype) for each in values]


def checked(
    value: Tensor, validate: bool, check: Callable[[Tensor], Operation] = tf.assert_positive
) -> Tensor:
    if not validate:
        return value
    return after([fails_when_run(check)(value)], value)


def checked_that(value: Tensor, validate: bool, holds: TensorFn, message: str) -> Tensor:
    return checked(value, validate, lambda each: tf.Assert(tf.reduce_all(holds(each)), [message]))


def checked_square(matrices: Tensor, validate: bool, what: str = "matrix") -> Tensor:
    if not validate:
        return matrices
    matrices = checked(matrices, True, lambda each: tf.assert_rank_at_least(each, 2))
    rows, columns = tf.shape(matrices)[-2], tf.shape(matrices)[-1]
    message = f"The {what} must be square."
    return checked_that(matrices, True, lambda _: tf.equal(rows, columns), message)


def checked_noise(value: Tensor, noise: Distribution, validate: bool) -> Tensor:
    """`value`, after checking that `noise` is a scalar distribution of the same dtype."""
    if noise.dtype != value.dtype.base_dtype:
        raise TypeError(f"`distribution` gives {noise.dtype.name}, not {value.dtype.name}.")
    if validate and noise.reparameterization_type != tf.distributions.FULLY_REPARAMETERIZED:
        raise ValueError("Gradients must flow through the samples of `distribution`.")
    message = "`distribution` must have a scalar batch and a scalar event."
    if noise.batch_shape.ndims or noise.event_shape.ndims:
        raise ValueError(message)
    return checked_that(
        value, validate, lambda _: noise.is_scalar_batch() & noise.is_scalar_event(), message
    )


def standard_normal(dtype: DType, allow_nan_stats: bool) -> Distribution:
    zero = tf.zeros([], dtype)
    return tf.distributions.Normal(zero, zero + 1, allow_nan_stats=allow_nan_stats)


def shaped_like_a_sample(*parameters: str) -> staticmethod[[object], dict[str, tf.Tensor]]:
    """`_param_shapes` for a distribution that has one of each parameter for each number."""
    return staticmethod(
        lambda shape: dict.fromkeys(parameters, tf.convert_to_tensor(shape, tf.int32))
    )


def shape_of(tensor: Tensor) -> Tensor:
    """The shape as a tensor, which is a constant where the graph knows it."""
    if tensor.shape.is_fully_defined():
        return tf.constant(tensor.shape.as_list(), tf.int32)
    return tf.shape(tensor)


def broadcast_shape(*values: Tensor) -> Tensor:
    """Their common shape, which is a constant where the graph knows it."""
    known = functools.reduce(tf.broadcast_static_shape, [each.shape for each in values])
    if known.is_fully_defined():
        return tf.constant(known.as_list(), tf.int32)
    return functools.reduce(tf.broadcast_dynamic_shape, map(tf.shape, values))


def rank_of(static: tf.TensorShape, dynamic: Callable[[], Tensor]) -> int | Tensor:
    return tf.size(dynamic()) if static.ndims is None else static.ndims


def last_axes(count: int | Tensor) -> list[int] | Tensor:
    known = count if isinstance(count, int) else constant_value(count)
    return tf.range(-count, 0) if known is None else list(range(-int(known), 0))


def open_uniform(shape: TensorLike, dtype: DType, seed: int | None) -> Tensor:
    """Uniform numbers that are never 0, so that their logarithms are finite."""
    return tf.random_uniform(shape, np.finfo(dtype.as_numpy_dtype).tiny, 1.0, dtype, seed)


class Bijector(PlainBijector):
    def _call_forward_log_det_jacobian(self, *args: Any, **conditions: Any) -> Tensor:
        result = super()._call_forward_log_det_jacobian(*args, **conditions)
        # It ends in two negations. If the last is fetched, the graph optimiser may drop only the
        # first, which flips the sign.
        return tf.nest.map_structure(tf.identity, result)


def settings(given: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `Distribution` that follow from a constructor's arguments.

    `copy` calls the constructor with those arguments again.
    """
    shared = {key: given[key] for key in ("validate_args", "allow_nan_stats", "name")}
    return {**shared, "parameters": given}


@adapter
def records_arguments(init: Function, self: Distribution, *args: object, **kwargs: object) -> None:
    """For a constructor that passes other values on. `parameters` and `copy` need its own."""
    init(self, *args, **kwargs)
    given = inspect.signature(init).bind(self, *args, **kwargs)
    given.apply_defaults()
    self._parameters = arguments(given.arguments)


class ShapedLike(Distribution):
    """Has the shape of its tensor `_prototype`, whose last axes are the event."""

    _event_rank = 1

    def _batch_shape(self) -> tf.TensorShape:
        return self._prototype.shape[: -self._event_rank]

    def _batch_shape_tensor(self) -> Tensor:
        return tf.shape(self._prototype)[: -self._event_rank]

    def _event_shape(self) -> tf.TensorShape:
        return self._prototype.shape.with_rank_at_least(1)[-self._event_rank :]

    def _event_shape_tensor(self) -> Tensor:
        return tf.shape(self._prototype)[-self._event_rank :]


class Elementwise(Distribution):
    """A distribution of single numbers, whose batch is the broadcast shape of its parameters."""

    def __init__(self, given: dict[str, Any], values: Sequence[Tensor], is_smooth: bool) -> None:
        self._values = list(values)
        kinds = tf.distributions
        kind = kinds.FULLY_REPARAMETERIZED if is_smooth else kinds.NOT_REPARAMETERIZED
        super().__init__(values[0].dtype, kind, graph_parents=self._values, **settings(given))

    def _batch_shape(self) -> tf.TensorShape:
        return functools.reduce(tf.broadcast_static_shape, [each.shape for each in self._values])

    def _batch_shape_tensor(self) -> Tensor:
        return functools.reduce(tf.broadcast_dynamic_shape, map(tf.shape, self._values))

    def _event_shape(self) -> tf.TensorShape:
        return tf.TensorShape([])

    def _event_shape_tensor(self) -> Tensor:
        return tf.constant([], tf.int32)

    def _draws(self, n: Tensor) -> Tensor:
        return tf.concat([[n], self.batch_shape_tensor()], 0)

    def _for_each(self, value: TensorLike) -> Tensor:
        """`value`, broadcast to the batch."""
        return value * tf.ones(self.batch_shape_tensor(), self.dtype)

    def _defined_where(self, condition: Tensor, statistic: Tensor) -> Tensor:
        if self.allow_nan_stats:
            return tf.where_v2(condition, statistic, self._for_each(np.nan))
        is_defined = tf.assert_equal(condition, True, message="It is undefined.")
        return after([is_defined], statistic)


class Wrapper(Distribution):
    """A distribution that is made from others, and by default has the shapes of the first."""

    def __init__(
        self,
        given: dict[str, Any],
        inner: Distribution,
        name: str,
        reparameterization_type: tf.distributions.ReparameterizationType | None = None,
    ) -> None:
        self._distribution = inner
        super().__init__(
            dtype=inner.dtype,
            reparameterization_type=reparameterization_type or inner.reparameterization_type,
            validate_args=given["validate_args"],
            allow_nan_stats=given.get("allow_nan_stats", inner.allow_nan_stats),
            parameters=given,
            graph_parents=inner._graph_parents,
            name=name,
        )

    def _batch_shape(self) -> tf.TensorShape:
        return self._distribution.batch_shape

    def _batch_shape_tensor(self) -> Tensor:
        return self._distribution.batch_shape_tensor()

    def _event_shape(self) -> tf.TensorShape:
        return self._distribution.event_shape

    def _event_shape_tensor(self) -> Tensor:
        return self._distribution.event_shape_tensor()
