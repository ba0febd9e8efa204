"""The hash of contrib's first feature crosses, which no kernel has now."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Tensor

DEFAULT_KEY = 0xDECAFCAFFE
# The hash wraps around in 64 bits, so a signed constant serves.
_MIXING_CONSTANT = 0x9E3779B97F4A7800 - 2**64
_LARGEST = 2**63 - 1


def buckets_of(crosses: Tensor, columns: int, num_buckets: int) -> Tensor:
    """For crosses of fingerprints that a kernel has written out as text, such as "12_X_34"."""
    numbers = tf.strings.to_number(tf.strings.split(crosses, "_X_").values, tf.int64)
    hashes = tf.fill(tf.shape(crosses), tf.constant(DEFAULT_KEY, tf.int64))
    for column in tf.unstack(tf.reshape(numbers, [-1, columns]), columns, axis=1):
        shifted = tf.bitwise.left_shift(hashes, 10) + tf.bitwise.right_shift(hashes, 4)
        hashes = tf.bitwise.bitwise_xor(hashes, column + _MIXING_CONSTANT + shifted)
    # The remainder of the hashes, read as unsigned.
    divisor = num_buckets or _LARGEST
    remainders = hashes % divisor
    return tf.where(hashes < 0, (remainders - -(2**64) % divisor) % divisor, remainders)


def fingerprints(values: Tensor) -> Tensor:
    """An integer is its own fingerprint."""
    if values.dtype != tf.string:
        return tf.cast(values, tf.int64)
    # 1.13.1 has no op for all 64 bits, but two remainders give them: 2**62 is -1 modulo 5.
    low, fifths = (tf.strings.to_hash_bucket_fast(values, each) for each in (2**62, 5))
    return tf.bitwise.bitwise_or(low, tf.bitwise.left_shift((low - fifths) % 5, 62))
