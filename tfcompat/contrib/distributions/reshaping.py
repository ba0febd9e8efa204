"""Gives another shape to an event, or to a batch of distributions."""

from __future__ import annotations

from functools import partialmethod

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import constant_value, tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import Bijector, Wrapper, checked_that, static_shape
from tfcompat.types import Distribution, Shape, Tensor, TensorLike

_MISMATCH = "The last axes of the input do not have the shape of the event."


def _shape_vector(shape: TensorLike, validate: bool) -> Tensor:
    shape = tf.convert_to_tensor(shape, preferred_dtype=tf.int32)
    if not shape.dtype.is_integer:
        raise TypeError(f"A shape holds whole numbers, not {shape.dtype.name}.")
    message = "A shape must be a vector."
    if shape.shape.ndims not in (None, 1):
        raise ValueError(message)
    is_open = shape.shape.ndims is None
    return checked_that(shape, validate and is_open, lambda s: tf.equal(tf.rank(s), 1), message)


def _checked_sizes(shape: Tensor, validate: bool, least: int) -> Tensor:
    """No size may be below `least`, except that one may be -1."""
    size_rule = "Sizes must be >=-1, and only one can be left open as -1."
    known = constant_value(shape)
    if known is not None:
        if [size for size in known if size < least] not in ([], [-1]):
            raise ValueError(f"{size_rule} These are {known}.")
        return tf.constant(known, tf.int32)

    def is_valid(sizes: Tensor) -> Tensor:
        is_open = tf.equal(sizes, -1)
        return (is_open | (sizes >= least)) & (tf.count_nonzero(is_open) <= 1)

    return checked_that(tf.cast(shape, tf.int32), validate, is_valid, size_rule)


def _head(x: Tensor, tail: Tensor) -> Tensor:
    """The shape of `x`, without as many of its last axes as `tail` has sizes."""
    return tf.shape(x)[: tf.rank(x) - tf.size(tail)]


def _known_head(shape: Shape, tail: Shape) -> Shape | None:
    """What the graph knows of the axes before `tail`. None if `shape` cannot end that way."""
    if shape.ndims is None or tail.ndims is None:
        return tf.TensorShape(None)
    cut = shape.ndims - tail.ndims
    return shape[:cut] if cut >= 0 and shape[cut:].is_compatible_with(tail) else None


def _filled_in(shape: Shape, count: int | None) -> Shape:
    """`shape`, with a single unknown size chosen so that it has `count` elements."""
    if count is None or shape.ndims is None or shape.as_list().count(None) != 1:
        return shape
    rest = max(1, int(np.prod([size for size in shape.as_list() if size is not None])))
    return tf.TensorShape([count // rest if size is None else size for size in shape.as_list()])


def _reshaped(shape: Shape, old: Tensor, new: Tensor) -> Shape:
    head = _known_head(shape, static_shape(old))
    if head is None:
        raise ValueError(f"{_MISMATCH} It has {shape}, and the event {static_shape(old)}.")
    if head.ndims is None:
        return head
    return head.concatenate(_filled_in(static_shape(new), shape[head.ndims :].num_elements()))


def _ends_with(x: Tensor, tail: Tensor) -> Tensor:
    # The padding gives a failure, and no other error, if `x` has too few axes.
    sizes = tf.concat([tf.fill(tf.shape(tail), -2), tf.shape(x)], 0)[tf.rank(x) :]
    return (sizes >= 0) & (tf.equal(sizes, tail) | (tail < 0))


class Reshape(Bijector):
    """Reshapes the last axes, from `event_shape_in` to `event_shape_out`."""

    def __init__(
        self,
        event_shape_out: TensorLike,
        event_shape_in: TensorLike = (-1,),
        validate_args: bool = False,
        name: str | None = None,
    ) -> None:
        self._out = _shape_vector(event_shape_out, validate_args)
        self._in = _shape_vector(event_shape_in, validate_args)
        # From these, `Chain` learns how the rank of the event changes.
        ranks = [each.shape.num_elements() for each in (self._in, self._out)]
        rank_in, rank_out = (0, 0) if None in ranks else ranks
        super().__init__(
            forward_min_event_ndims=rank_in,
            inverse_min_event_ndims=rank_out,
            is_constant_jacobian=True,
            validate_args=validate_args,
            name=name or "reshape",
        )

    def _reshape(self, x: Tensor, old: Tensor, new: Tensor) -> Tensor:
        old, new = (_checked_sizes(each, self.validate_args, least=0) for each in (old, new))
        known = _reshaped(x.shape, old, new)
        x = checked_that(x, self.validate_args, lambda x: _ends_with(x, old), _MISMATCH)
        if x.shape.is_fully_defined() and known.is_fully_defined():
            return tf.reshape(x, known.as_list())
        return shaped(tf.reshape(x, tf.concat([_head(x, old), new], 0)), known)

    def _forward(self, x: Tensor) -> Tensor:
        return self._reshape(x, self._in, self._out)

    def _inverse(self, y: Tensor) -> Tensor:
        return self._reshape(y, self._out, self._in)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return tf.zeros([], x.dtype)

    _inverse_log_det_jacobian = _forward_log_det_jacobian

    def _call_forward_log_det_jacobian(self, x: TensorLike, event_ndims: int, name: str) -> Tensor:
        """It is 0 whatever `event_ndims` is, also if that is less than the event's rank."""
        return tf.zeros([], tf.convert_to_tensor(x).dtype, name)

    _call_inverse_log_det_jacobian = _call_forward_log_det_jacobian

    def _forward_event_shape(self, input_shape: Shape) -> Shape:
        return _reshaped(input_shape, self._in, self._out)

    def _inverse_event_shape(self, output_shape: Shape) -> Shape:
        return _reshaped(output_shape, self._out, self._in)

    def _forward_event_shape_tensor(self, input_shape: Tensor) -> Tensor:
        return tf.shape(self._forward(tf.zeros(input_shape)))

    def _inverse_event_shape_tensor(self, output_shape: Tensor) -> Tensor:
        return tf.shape(self._inverse(tf.zeros(output_shape)))


class BatchReshape(Wrapper):
    """`distribution` with another batch shape. Its methods do not broadcast their argument."""

    distribution = field("distribution")

    def __init__(
        self,
        distribution: Distribution,
        batch_shape: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str | None = None,
    ) -> None:
        given = arguments(locals())
        shape = _checked_sizes(_shape_vector(batch_shape, validate_args), validate_args, least=1)
        self._known_batch = static_shape(shape)
        counts = self._known_batch.num_elements(), distribution.batch_shape.num_elements()
        message = "Shape sizes do not match: the new batch must have as many members as the old."
        if None not in counts and counts[0] != counts[1]:
            raise ValueError(f"{message} They have {counts[0]} and {counts[1]}.")
        count = tf.reduce_prod(distribution.batch_shape_tensor())
        shape = tf.where_v2(shape < 0, count // tf.maximum(1, -tf.reduce_prod(shape)), shape)
        self._batch = checked_that(
            shape, validate_args, lambda each: tf.equal(tf.reduce_prod(each), count), message
        )
        super().__init__(given, distribution, name or f"BatchReshape{distribution.name}")

    def _batch_shape(self) -> Shape:
        return self._known_batch

    def _batch_shape_tensor(self) -> Tensor:
        return self._batch

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        shape = tf.concat([[n], self._batch, self.event_shape_tensor()], 0)
        return tf.reshape(self.distribution.sample(n, seed), shape)

    def _at(self, method: str, x: Tensor) -> Tensor:
        message = "BatchReshape cannot broadcast: the argument must end in the batch and the event."
        known = _known_head(x.shape, self.batch_shape.concatenate(self.event_shape))
        if known is None:
            raise NotImplementedError(message)
        event = self.event_shape_tensor()
        tail = tf.concat([self._batch, event], 0)
        x = checked_that(x, self.validate_args, lambda x: _ends_with(x, tail), message)
        head = _head(x, tail)
        inner = tf.reshape(x, tf.concat([head, self.distribution.batch_shape_tensor(), event], 0))
        inner.set_shape(known.concatenate(super()._batch_shape()).concatenate(self.event_shape))
        result = getattr(self.distribution, method)(inner)
        result = tf.reshape(result, tf.concat([head, self._batch], 0))
        return shaped(result, known.concatenate(self.batch_shape))

    def _statistic(self, method: str, events: int = 1) -> Tensor:
        shape = tf.concat([self._batch, *[self.event_shape_tensor()] * events], 0)
        result, known = tf.reshape(getattr(self.distribution, method)(), shape), self.batch_shape
        for _ in range(events):
            known = known.concatenate(self.event_shape)
        return shaped(result, known)

    _prob, _log_prob = partialmethod(_at, "prob"), partialmethod(_at, "log_prob")
    _cdf, _log_cdf = partialmethod(_at, "cdf"), partialmethod(_at, "log_cdf")
    _survival_function = partialmethod(_at, "survival_function")
    _log_survival_function = partialmethod(_at, "log_survival_function")
    _mean, _mode = partialmethod(_statistic, "mean"), partialmethod(_statistic, "mode")
    _variance, _stddev = partialmethod(_statistic, "variance"), partialmethod(_statistic, "stddev")
    _entropy = partialmethod(_statistic, "entropy", events=0)
    _covariance = partialmethod(_statistic, "covariance", events=2)
