"""The sliced Wasserstein distance between patches of two sets of images, at several scales."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Array, Tensor

_BINOMIAL = np.float32([1, 4, 6, 4, 1]) / 16
_BLUR = np.tile(np.outer(_BINOMIAL, _BINOMIAL)[:, :, None, None], [1, 1, 3, 1])


def _blurred(images: Tensor) -> Tensor:
    framed = tf.pad(images, [[0, 0], [2, 2], [2, 2], [0, 0]], "REFLECT")
    return tf.nn.depthwise_conv2d(framed, _BLUR, [1] * 4, "VALID")


def _pyramid(images: Tensor, count: int) -> list[Tensor]:
    """The detail that each halving loses, and then what is left."""
    levels, rest = [], tf.cast(images, tf.float32)
    for _ in range(count - 1):
        smaller = _blurred(rest)[:, ::2, ::2]
        spread = tf.depth_to_space(tf.pad(smaller, [[0, 0]] * 3 + [[0, 9]]), 2)
        levels.append(rest - 4 * _blurred(spread))
        rest = smaller
    return [*levels, rest]


def _patches(images: Tensor, count: int, size: int) -> Tensor:
    """`count` rows for each image, each with a mean of 0 and a variance of 1."""
    half = size // 2

    def cut(batch: Array) -> Array:
        owners, around = np.arange(len(batch)).repeat(count), np.arange(-half, half + 1)
        y, x = (np.random.randint(half, n - half, (len(owners), 1, 1)) for n in batch.shape[1:3])
        rows = batch[owners[:, None, None], y + around[:, None], x + around].reshape(
            len(owners), -1
        )
        return (rows - rows.mean(1, keepdims=True)) / rows.std(1, keepdims=True)

    return tf.reshape(tf.py_func(cut, [images], tf.float32), [-1, 3 * (2 * half + 1) ** 2])


def sliced_wasserstein_distance(
    real_images: Tensor,
    fake_images: Tensor,
    resolution_min: int = 16,
    patches_per_image: int = 64,
    patch_size: int = 7,
    random_sampling_count: int = 1,
    random_projection_dim: int = 7 * 7 * 3,
    use_svd: bool = False,
) -> list[tuple[Tensor, Tensor]]:
    """For each scale, the distance of real patches from other real ones, and from fake ones."""
    size = int(real_images.shape[1])
    real_images.shape.assert_is_compatible_with([None, size, size, 3])
    fake_images.shape.assert_is_compatible_with(real_images.shape)
    count = size.bit_length() - min(resolution_min, size).bit_length() + 1

    def distance(*pair: Tensor) -> Tensor:
        both = tf.concat(pair, 0)
        if use_svd:
            values, left, _ = tf.linalg.svd(both)
            projected = left * values
        else:
            shape = [tf.shape(both)[1], random_projection_dim * random_sampling_count]
            projected = both @ tf.nn.l2_normalize(tf.random_normal(shape), 0)
        first, second = (tf.sort(each, 0) for each in tf.split(projected, 2))
        return tf.reduce_mean(abs(first - second))

    scores = []
    for real, fake in zip(_pyramid(real_images, count), _pyramid(fake_images, count)):
        ours, *others = (_patches(x, patches_per_image, patch_size) for x in (real, real, fake))
        scores.append((distance(ours, others[0]), distance(ours, others[1])))
    return scores
