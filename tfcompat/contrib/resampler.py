"""`tf.contrib.resampler`: reads images at fractional places."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike


def resampler(data: TensorLike, warp: TensorLike, name: str | None = "resampler") -> Tensor:
    """Bilinear samples at the `(x, y)` in `warp`, from images surrounded by zeros."""
    with tf.name_scope(name, "resampler"):
        data = tf.convert_to_tensor(data)
        warp = tf.convert_to_tensor(warp, data.dtype)
        shape, sizes = tf.shape(data), tf.shape(warp)
        fits = tf.reduce_all(tf.equal([sizes[0], sizes[-1], tf.rank(data)], [shape[0], 2, 4]))
        needs = "resampler needs a batch of images, and as many arrays of (x, y)"
        with tf.control_dependencies([tf.Assert(fits, [needs, shape, sizes])]):
            points = tf.reshape(warp, [shape[0], -1, 2])[:, :, ::-1]
        inside = (points > -1) & (points < tf.cast(shape[1:3], warp.dtype))
        inside = tf.reduce_all(inside, 2, keepdims=True)
        points = tf.where_v2(inside, points, tf.zeros_like(points))
        corner = tf.stop_gradient(tf.floor(points))
        rows = tf.zeros_like(points[:, :, :1], tf.int32) + tf.range(shape[0])[:, None, None]
        framed = tf.pad(data, [[0, 0], [1, 1], [1, 1], [0, 0]])
        taps = []
        for step in ([0, 0], [0, 1], [1, 0], [1, 1]):
            shares = tf.where_v2(np.array(step, bool), points - corner, 1 - (points - corner))
            places = tf.concat([rows, tf.cast(corner, tf.int32) + step + 1], 2)
            taps.append(shares[:, :, :1] * shares[:, :, 1:] * tf.gather_nd(framed, places))
        samples = tf.add_n(taps) * tf.cast(inside, data.dtype)
        result = tf.reshape(samples, tf.concat([sizes[:-1], shape[3:]], 0))
        result.set_shape(warp.shape[:-1].concatenate(data.shape[-1:]))
        return result
