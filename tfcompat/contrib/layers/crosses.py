"""Crosses of features. Without a hash key, contrib hashed them in a way that no kernel does now."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import ops, private, tf
from tfcompat.types import SparseTensor, Tensor

SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY = 0xDECAFCAFFE
_MIXING_CONSTANT = 0x9E3779B97F4A7800 - 2**64
_LARGEST = 2**63 - 1


def sparse_feature_cross(
    inputs: Sequence[Tensor | SparseTensor],
    hashed_output: bool = False,
    num_buckets: int = 0,
    name: str | None = None,
    hash_key: int | None = None,
) -> SparseTensor:
    """For each row, every combination of one value from each input: as "a_X_b", or hashed."""
    if not isinstance(inputs, list) or not all(map(tf.is_tensor, inputs)):
        raise TypeError("`inputs` must be a list of tensors, dense or sparse.")
    if hash_key or not hashed_output:
        return private.sparse_cross_internal(inputs, hashed_output, num_buckets, hash_key, name)
    with ops.name_scope(name, "SparseFeatureCross"):
        # The kernel still forms the combinations, of numbers that are written out as text.
        crossed = private.sparse_cross_internal([_as_numbers(each) for each in inputs])
        numbers = tf.strings.to_number(tf.strings.split(crossed.values, "_X_").values, tf.int64)
        hashes = tf.fill(
            tf.shape(crossed.values), tf.constant(SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY, tf.int64)
        )
        for column in tf.unstack(tf.reshape(numbers, [-1, len(inputs)]), len(inputs), axis=1):
            shifted = tf.bitwise.left_shift(hashes, 10) + tf.bitwise.right_shift(hashes, 4)
            hashes = tf.bitwise.bitwise_xor(hashes, column + _MIXING_CONSTANT + shifted)
        buckets = _unsigned_remainder(hashes, num_buckets or _LARGEST)
        return tf.SparseTensor(crossed.indices, buckets, crossed.dense_shape)


def _as_numbers(feature: Tensor | SparseTensor) -> Tensor | SparseTensor:
    if isinstance(feature, tf.SparseTensor):
        return tf.SparseTensor(feature.indices, _as_numbers(feature.values), feature.dense_shape)
    if feature.dtype != tf.string:
        return tf.cast(feature, tf.int64)
    # The extra string keeps the input from being empty, which older kernels reject.
    strings = tf.concat([tf.reshape(feature, [-1]), [""]], 0)
    return tf.reshape(tf.bitcast(tf.fingerprint(strings), tf.int64)[:-1], tf.shape(feature))


def _unsigned_remainder(values: Tensor, divisor: int) -> Tensor:
    """`values % divisor`, with the int64 values read as unsigned."""
    remainders = values % divisor
    return tf.where(values < 0, (remainders - -(2**64) % divisor) % divisor, remainders)
