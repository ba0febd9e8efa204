"""The feature crosses of `contrib.layers`, by way of today's `SparseCross`."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.backend import tf
from tfcompat.types import Attributes, DType, Tensor

_INT64_MAX = 2**63 - 1
# The first version's hash. It wraps around in 64 bits, so signed constants serve.
_HASH_START = 0xDECAFCAFFE
_HASH_STEP = 0x9E3779B97F4A7800 - 2**64


def input_types(attrs: Attributes) -> list[DType]:
    """The indices, values and shapes of the sparse columns, and then the dense columns."""
    integers = [tf.int64] * attrs["N"].i
    return [*integers, *attrs["sparse_types"].list.type, *integers, *attrs["dense_types"].list.type]


def second_version(attrs: Attributes, *inputs: Tensor) -> list[Tensor]:
    if not attrs["hashed_output"].b:
        return _cross(attrs, inputs, _text)
    return _cross(attrs, inputs, _fingerprint, attrs["num_buckets"].i, attrs["hash_key"].i)


def first_version(attrs: Attributes, *inputs: Tensor) -> list[Tensor]:
    """No op has its hash any more. We cross the fingerprints as text, and hash them ourselves."""
    if not attrs["hashed_output"].b:
        return _cross(attrs, inputs, _text)
    indices, text, shape = _cross(attrs, inputs, lambda values: _text(_fingerprint(values)))
    columns = len(inputs) - 2 * attrs["N"].i
    fields = tf.reshape(tf.strings.split(text, "_X_").values, [-1, columns])
    hashed = tf.constant(_HASH_START, tf.int64)
    for feature in tf.unstack(tf.strings.to_number(fields, tf.int64), columns, 1):
        shifted = tf.bitwise.left_shift(hashed, 10) + tf.bitwise.right_shift(hashed, 4)
        hashed = tf.bitwise.bitwise_xor(hashed, feature + _HASH_STEP + shifted)
    return [indices, _unsigned_remainder(hashed, attrs["num_buckets"].i or _INT64_MAX), shape]


def _cross(
    attrs: Attributes,
    inputs: Sequence[Tensor],
    convert: Callable[[Tensor], Tensor],
    buckets: int = 0,
    key: int = 0,
) -> list[Tensor]:
    """Today's op wants columns of one type. It joins text, and hashes integers."""
    count = attrs["N"].i
    values = [convert(each) for each in inputs[count : 2 * count]]
    dense = [convert(each) for each in inputs[3 * count :]]
    dtype = (values + dense)[0].dtype
    crossed = tf.raw_ops.SparseCross(
        indices=inputs[:count],
        values=values,
        shapes=inputs[2 * count : 3 * count],
        dense_inputs=dense,
        hashed_output=dtype == tf.int64,
        num_buckets=buckets,
        hash_key=key,
        out_type=dtype,
        internal_type=dtype,
    )
    return list(crossed)


def _text(values: Tensor) -> Tensor:
    return values if values.dtype == tf.string else tf.as_string(values)


def _fingerprint(values: Tensor) -> Tensor:
    """An integer is its own fingerprint."""
    if values.dtype != tf.string:
        return values
    prints = tf.bitcast(tf.fingerprint(tf.reshape(values, [-1])), tf.int64)
    return tf.reshape(prints, tf.shape(values))


def _unsigned_remainder(value: Tensor, divisor: int) -> Tensor:
    top_bit = tf.cast(value < 0, tf.int64) * (2**63 % divisor)
    return (tf.bitwise.bitwise_and(value, _INT64_MAX) % divisor + top_bit) % divisor
