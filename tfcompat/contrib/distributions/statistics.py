"""Helpers of `tf.contrib.distributions` for samples and seeds."""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np

from tfcompat.backend import constant_value, tf
from tfcompat.contrib.distributions.base import checked, field

_ROUNDINGS = {"lower": tf.ceil, "higher": tf.floor, "nearest": tf.round}


def percentile(
    x: Any,
    q: Any,
    axis: Any = None,
    interpolation: str | None = None,
    keep_dims: bool = False,
    validate_args: bool = False,
    name: str | None = None,
) -> Any:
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


class SeedStream:
    """Each call gives a new seed, derived from `seed` and `salt`, or None if `seed` is None."""

    original_seed, salt = field("seed"), field("salt")

    def __init__(self, seed: Any, salt: Any) -> None:
        self._seed: Any = seed.original_seed if isinstance(seed, SeedStream) else seed
        self._salt, self._counter = salt, 0

    def __call__(self) -> int | None:
        self._counter += 1
        if self._seed is None:
            return None
        digest = hashlib.sha512(repr((self._seed, self._counter, self._salt)).encode()).digest()
        return int.from_bytes(digest, "big")
