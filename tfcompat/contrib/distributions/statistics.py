"""Helpers of `tf.contrib.distributions` for samples and seeds."""

from __future__ import annotations

import hashlib

import numpy as np

from tfcompat.backend import constant_value, tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.distributions.base import checked, rank_of, util
from tfcompat.types import Tensor, TensorLike

_ROUNDINGS = {"lower": tf.ceil, "higher": tf.floor, "nearest": tf.round}


def percentile(
    x: TensorLike,
    q: TensorLike,
    axis: TensorLike | None = None,
    interpolation: str | None = None,
    keep_dims: bool = False,
    validate_args: bool = False,
    name: str | None = None,
) -> Tensor:
    """The element of `x` that `q` percent of the others along `axis` lie below."""
    rounding = _ROUNDINGS.get(interpolation or "nearest")
    if rounding is None:
        raise ValueError(f"interpolation must be one of {sorted(_ROUNDINGS)}, not {interpolation}")
    with tf.name_scope(name, "percentile"):
        x, q = tf.convert_to_tensor(x), tf.cast(q, tf.float64)
        q.shape.assert_has_rank(0)
        q = checked(q, validate_args, lambda q: tf.assert_non_negative(q * (100 - q)))
        if axis is None:
            rows = tf.reshape(x, [-1])
        else:
            rank = len(x.shape)
            axes = sorted(
                int(a) % rank for a in np.ravel(constant_value(tf.convert_to_tensor(axis)))
            )
            others = [each for each in range(rank) if each not in axes]
            shape = tf.concat([tf.gather(tf.shape(x), tf.constant(others, tf.int32)), [-1]], 0)
            rows = tf.reshape(tf.transpose(x, others + axes), shape)
            rows.set_shape([*(x.shape[each] for each in others), None])
        count = tf.shape(rows)[-1]
        # Counted from the top, which decides where "nearest" rounds a half.
        place = tf.cast(rounding(tf.cast(count - 1, tf.float64) * (1 - q / 100)), tf.int32)
        result = tf.nn.top_k(rows, count).values[..., tf.clip_by_value(place, 0, count - 1)]
        if not keep_dims:
            return result
        if axis is None:
            return tf.reshape(result, tf.ones([tf.rank(x)], tf.int32))
        for each in axes:
            result = tf.expand_dims(result, each)
        return result


def auto_correlation(
    x: TensorLike,
    axis: int = -1,
    max_lags: TensorLike | None = None,
    center: bool = True,
    normalize: bool = True,
    name: str = "auto_correlation",
) -> Tensor:
    """For each lag along `axis`, the mean product of the elements that are so far apart."""
    with tf.name_scope(name):
        x = tf.convert_to_tensor(x)
        dtype = x.dtype.base_dtype
        if not (dtype.is_floating or dtype.is_complex):
            raise TypeError(f"`x` must be real or complex, not {dtype.name}.")
        shift = -1 - axis + (0 if axis < 0 else rank_of(x.shape, lambda: tf.shape(x)))
        rows = util.rotate_transpose(x, shift)
        if center:
            rows -= tf.reduce_mean(rows, -1, keepdims=True)
        length = util.prefer_static_shape(rows)[-1]
        # Zeros keep the ends from wrapping around, and a power of two is the fastest to transform.
        bits = tf.ceil(tf.log(tf.cast(2 * length, tf.float64)) / np.log(2))
        padded = util.pad(rows, -1, back=True, count=tf.cast(tf.round(2**bits), tf.int32) - length)
        is_double = dtype.real_dtype == tf.float64
        spectrum = tf.fft(tf.cast(padded, tf.complex128 if is_double else tf.complex64))
        sums = tf.ifft(spectrum * tf.conj(spectrum))
        count = length if max_lags is None else _least(length - 1, max_lags) + 1
        pairs = tf.cast(tf.cast(length - tf.range(count), dtype.real_dtype), dtype)
        means = tf.cast(sums if dtype.is_complex else tf.real(sums), dtype)[..., :count] / pairs
        if rows.shape.is_fully_defined():
            means.set_shape(rows.shape[:-1].concatenate([_known(count)]))
        return util.rotate_transpose(means / means[..., :1] if normalize else means, -shift)


def _known(number: TensorLike) -> int | None:
    value = constant_value(tf.convert_to_tensor(number))
    return None if value is None else int(value)


def _least(first: TensorLike, second: TensorLike) -> TensorLike:
    a, b = _known(first), _known(second)
    return tf.minimum(first, tf.cast(second, tf.int32)) if a is None or b is None else min(a, b)


class SeedStream:
    """Each call gives a new seed, derived from `seed` and `salt`, or None if `seed` is None."""

    original_seed, salt = field("seed"), field("salt")

    def __init__(self, seed: int | SeedStream | None, salt: object) -> None:
        self._seed: int | None = seed.original_seed if isinstance(seed, SeedStream) else seed
        self._salt, self._counter = salt, 0

    def __call__(self) -> int | None:
        self._counter += 1
        if self._seed is None:
            return None
        digest = hashlib.sha512(repr((self._seed, self._counter, self._salt)).encode()).digest()
        return int.from_bytes(digest, "big")
