"""Checks and small operations on tensors."""

from __future__ import annotations

from typing import Sequence

import numpy as np

from tfcompat.adapters.tensors import after
from tfcompat.backend import ops, private, tf
from tfcompat.types import Shape, Tensor, TensorLike, Variable


def reduce_sum_n(tensors: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The sum of every element of all the `tensors`."""
    if not tensors:
        raise ValueError("`tensors` is empty.")
    with ops.name_scope(name, "reduce_sum_n", tensors) as scope:
        return tf.add_n([tf.reduce_sum(each) for each in tensors], name=scope)


def remove_squeezable_dimensions(
    predictions: TensorLike, labels: TensorLike, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The two at the same rank, if one has an extra last axis of size 1."""
    labels, predictions = private.remove_squeezable_dimensions(labels, predictions, name=name)
    return predictions, labels


def assert_scalar_int(tensor: TensorLike, name: str | None = None) -> Tensor:
    tensor = tf.convert_to_tensor(tensor)
    if not tensor.dtype.base_dtype.is_integer:
        raise ValueError(f"Expected an integer, and got a {tensor.dtype.name}.")
    return tf.assert_scalar(tensor, name)


def with_same_shape(expected_tensor: Tensor, tensor: Tensor) -> Tensor:
    known = expected_tensor.shape
    return with_shape(known if known.is_fully_defined() else tf.shape(expected_tensor), tensor)


def with_shape(expected_shape: Shape | Tensor, tensor: Tensor) -> Tensor:
    """`tensor`, checked now if both shapes are known, and otherwise when it is computed."""
    if isinstance(tensor, tf.SparseTensor):
        raise ValueError("`with_shape` takes dense tensors only.")
    if tf.is_tensor(expected_shape):
        if expected_shape.dtype.base_dtype != tf.int32:
            raise ValueError(f"A shape must be of type int32, not {expected_shape.dtype.name}.")
        return _checked_when_run(expected_shape, tensor)
    expected = _static_shape(expected_shape)
    if expected.ndims == 0 and tensor.shape.ndims != 0:
        if not tensor.shape.is_fully_defined() or tensor.shape.as_list() == [1]:
            return tf.reshape(tensor, [])
    if tensor.shape.is_fully_defined():
        tensor.shape.assert_is_compatible_with(expected)
        return tensor
    return tf.ensure_shape(tensor, expected)


def _static_shape(given: Shape) -> tf.TensorShape:
    if isinstance(given, tf.TensorShape):
        return given
    sizes = np.asarray(given)
    is_integral = sizes.dtype == np.int32 if sizes is given else sizes.dtype.kind == "i"
    if sizes.ndim != 1 or (sizes.size and not is_integral):
        raise ValueError(f"A shape must be a list of integers, or an int32 vector: {given!r}.")
    return tf.TensorShape(sizes.tolist())


def _checked_when_run(expected: Tensor, tensor: Tensor) -> Tensor:
    """`tensor`, with a check of its shape at run time. A size of -1 matches any."""
    actual = tf.shape(tensor)
    complaint = ["Expected one shape, and got another:", expected, actual]
    same_rank = tf.Assert(tf.equal(tf.size(expected), tf.size(actual)), complaint)
    with tf.control_dependencies([same_rank]):
        fits = tf.reduce_all(tf.equal(expected, actual) | tf.equal(expected, -1))
    return after([tf.Assert(fits, complaint)], tensor)


def zero_initializer(
    ref: Variable, use_locking: bool = True, name: str = "zero_initializer"
) -> Tensor:
    """Fill a variable with zeros. It is an error if the variable already has a value."""
    is_fresh = tf.logical_not(tf.is_variable_initialized(ref))
    with tf.control_dependencies([tf.Assert(is_fresh, [f"{ref.name} is already initialized."])]):
        return tf.assign(ref, tf.zeros(ref.shape, ref.dtype.base_dtype), None, use_locking, name)
