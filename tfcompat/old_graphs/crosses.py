"""The feature crosses of `contrib.layers`, by way of today's `SparseCross`."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.namespace.backend import tf

_INT64_MAX = 2**63 - 1
# The first version's hash. It wraps around in 64 bits, so signed constants serve.
_HASH_START = 0xDECAFCAFFE
_HASH_STEP = 0x9E3779B97F4A7800 - 2**64


def input_types(attrs: Any) -> list[Any]:
    """The indices, values and shapes of the sparse columns, and then the dense columns."""
    integers = [tf.int64] * attrs["N"].i
    return [*integers, *attrs["sparse_types"].list.type, *integers, *attrs["dense_types"].list.type]


def second_version(attrs: Any, *inputs: Any) -> list[Any]:
    return _cross(
        attrs["N"].i,
        inputs,
        hashed_output=attrs["hashed_output"].b,
        num_buckets=attrs["num_buckets"].i,
        hash_key=attrs["hash_key"].i,
        out_type=attrs["out_type"].type,
        internal_type=attrs["internal_type"].type,
    )


def first_version(attrs: Any, *inputs: Any) -> list[Any]:
    """No op has its hash any more. We cross the fingerprints as text, and hash them ourselves."""
    count = attrs["N"].i
    if not attrs["hashed_output"].b:
        return _cross(count, inputs)
    indices, text, shape = _cross(count, [_fingerprint(each) for each in inputs])
    columns = len(inputs) - 2 * count
    fields = tf.reshape(tf.strings.split(text, "_X_").values, [-1, columns])
    hashed = tf.constant(_HASH_START, tf.int64)
    for feature in tf.unstack(tf.strings.to_number(fields, tf.int64), columns, 1):
        unsigned_shift = tf.bitwise.bitwise_and(tf.bitwise.right_shift(hashed, 4), 2**60 - 1)
        mixed = feature + _HASH_STEP + tf.bitwise.left_shift(hashed, 10) + unsigned_shift
        hashed = tf.bitwise.bitwise_xor(hashed, mixed)
    return [indices, _unsigned_remainder(hashed, attrs["num_buckets"].i or _INT64_MAX), shape]


def _cross(count: int, inputs: Sequence[Any], **options: Any) -> list[Any]:
    as_text = dict(
        hashed_output=False, num_buckets=0, hash_key=0, out_type=tf.string, internal_type=tf.string
    )
    return list(
        tf.raw_ops.SparseCross(
            indices=inputs[:count],
            values=inputs[count : 2 * count],
            shapes=inputs[2 * count : 3 * count],
            dense_inputs=inputs[3 * count :],
            **{**as_text, **options},
        )
    )


def _fingerprint(values: Any) -> Any:
    """An integer is its own fingerprint."""
    if values.dtype != tf.string:
        return values
    prints = tf.bitcast(tf.fingerprint(tf.reshape(values, [-1])), tf.int64)
    return tf.reshape(prints, tf.shape(values))


def _unsigned_remainder(value: Any, divisor: int) -> Any:
    top_bit = tf.cast(value < 0, tf.int64) * (2**63 % divisor)
    return (tf.bitwise.bitwise_and(value, _INT64_MAX) % divisor + top_bit) % divisor
