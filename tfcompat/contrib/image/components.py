"""Numbers the connected regions of images."""

from __future__ import annotations

from typing import Callable

from tfcompat.backend import nest, tf
from tfcompat.types import Tensor, TensorLike

_Step = Callable[[Tensor], Tensor]


def _first_members(count: Tensor, ends: Tensor) -> Tensor:
    """For each of `count` nodes, the lowest one that the edges in the rows of `ends` lead to."""

    def is_split(roots: Tensor) -> Tensor:
        return tf.reduce_any(tf.not_equal(*tf.unstack(tf.gather(roots, ends), 2, 1)))

    def merged(roots: Tensor) -> Tensor:
        # Each tree joins its lowest neighbour. Then the paths are halved until all are one step.
        pairs = tf.gather(roots, ends)
        lowest = tf.unsorted_segment_min(tf.reduce_min(pairs, 1), tf.reduce_max(pairs, 1), count)
        return until_done(
            lambda up: tf.reduce_any(tf.not_equal(up, tf.gather(up, up))),
            lambda up: tf.gather(up, up),
            tf.minimum(roots, lowest),
        )

    def until_done(is_unfinished: _Step, step: _Step, start: Tensor) -> Tensor:
        shapes = [tf.TensorShape([None])]
        return nest.flatten(tf.while_loop(is_unfinished, step, [start], shapes))[0]

    return until_done(is_split, merged, tf.range(count))


def connected_components(images: TensorLike) -> Tensor:
    """A number for each region of equal pixels that share sides, from 1 in reading order.

    The numbers run on through a batch. Pixels that are zero get 0.
    """
    with tf.name_scope("connected_components"):
        images = tf.convert_to_tensor(images, name="images")
        if len(images.shape) not in (2, 3):
            raise TypeError(f"Images must have 2 or 3 axes, not the shape {images.shape}.")
        count = tf.size(images)
        places = tf.reshape(tf.range(count), tf.shape(images))
        is_set = tf.not_equal(images, tf.zeros_like(images))
        every, early, late = slice(None), slice(None, -1), slice(1, None)
        edges = [
            tf.boolean_mask(
                tf.stack([places[here], places[there]], -1),
                is_set[here] & tf.equal(images[here], images[there]),
            )
            for here, there in [
                ((..., early), (..., late)),
                ((..., early, every), (..., late, every)),
            ]
        ]
        roots = _first_members(count, tf.concat(edges, 0))
        counted = tf.cast(tf.reshape(is_set, [-1]), tf.int32)
        numbers = tf.cumsum(counted * tf.cast(tf.equal(roots, tf.range(count)), tf.int32))
        return tf.reshape(counted * tf.gather(numbers, roots), tf.shape(images))
