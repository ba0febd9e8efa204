"""Scores that compare what a classifier makes of real and of generated images."""

from __future__ import annotations

import functools
from typing import Callable

from tfcompat.backend import tf
from tfcompat.contrib.gan import inception
from tfcompat.types import DType, Tensor

Classifier = Callable[[Tensor], Tensor]


def _classified(images: Tensor, classifier: Classifier, batches: int) -> Tensor:
    """One batch at a time, which bounds the memory."""
    parts = tf.stack(tf.split(images, batches))
    rows = tf.map_fn(classifier, parts, parallel_iterations=1, swap_memory=True)
    return tf.concat(tf.unstack(tf.stop_gradient(rows)), 0)


def _as_doubles(*tables: Tensor) -> list[Tensor]:
    for table in tables:
        table.shape.assert_has_rank(2)
    return [tf.cast(table, tf.float64) for table in tables]


def classifier_score_from_logits(logits: Tensor) -> Tensor:
    """How far each prediction is from the mean prediction, as an exponential of the divergence."""
    logs = tf.nn.log_softmax(*_as_doubles(logits))
    shares = tf.exp(logs)
    divergences = tf.reduce_sum(shares * (logs - tf.log(tf.reduce_mean(shares, 0))), 1)
    return tf.cast(tf.exp(tf.reduce_mean(divergences)), logits.dtype)


def classifier_score(images: Tensor, classifier_fn: Classifier, num_batches: int = 1) -> Tensor:
    return classifier_score_from_logits(_classified(images, classifier_fn, num_batches))


def _square_root(matrix: Tensor) -> Tensor:
    values, left, right = tf.linalg.svd(matrix)
    roots = tf.where_v2(values < 1e-10, values, tf.sqrt(values))
    return tf.matmul(left * roots, right, transpose_b=True)


def trace_sqrt_product(sigma: Tensor, sigma_v: Tensor) -> Tensor:
    """By way of a symmetric matrix that has the eigenvalues of the product."""
    root = _square_root(sigma)
    return tf.linalg.trace(_square_root(root @ sigma_v @ root))


def _frechet(real: Tensor, generated: Tensor, spread: Callable[..., Tensor]) -> Tensor:
    """The squared distance between the means, and what `spread` makes of the centred rows."""
    tables = _as_doubles(real, generated)
    means = [tf.reduce_mean(table, 0) for table in tables]
    rest = spread(*(table - mean for table, mean in zip(tables, means)))
    return tf.cast(tf.reduce_sum(tf.squared_difference(*means)) + rest, real.dtype)


def frechet_classifier_distance_from_activations(
    real_activations: Tensor, generated_activations: Tensor
) -> Tensor:
    def covariance(rows: Tensor) -> Tensor:
        return tf.matmul(rows, rows, transpose_a=True) / tf.cast(tf.shape(rows)[0] - 1, rows.dtype)

    def spread(*centred: Tensor) -> Tensor:
        first, second = map(covariance, centred)
        return tf.linalg.trace(first + second) - 2 * trace_sqrt_product(first, second)

    return _frechet(real_activations, generated_activations, spread)


def diagonal_only_frechet_classifier_distance_from_activations(
    real_activations: Tensor, generated_activations: Tensor
) -> Tensor:
    def spread(*centred: Tensor) -> Tensor:
        deviations = (tf.sqrt(tf.reduce_mean(tf.square(rows), 0)) for rows in centred)
        return tf.reduce_sum(tf.squared_difference(*deviations))

    return _frechet(real_activations, generated_activations, spread)


def mean_only_frechet_classifier_distance_from_activations(
    real_activations: Tensor, generated_activations: Tensor
) -> Tensor:
    return _frechet(real_activations, generated_activations, lambda *centred: 0)


def frechet_classifier_distance(
    real_images: Tensor, generated_images: Tensor, classifier_fn: Classifier, num_batches: int = 1
) -> Tensor:
    both = (_classified(x, classifier_fn, num_batches) for x in (real_images, generated_images))
    return frechet_classifier_distance_from_activations(*both)


def kernel_classifier_distance_and_std_from_activations(
    real_activations: Tensor,
    generated_activations: Tensor,
    max_block_size: int = 1024,
    dtype: DType = None,
) -> tuple[Tensor, Tensor]:
    """The squared discrepancy under a cubic kernel: its mean over blocks of rows, and its error."""
    dtype = dtype or real_activations.dtype
    tables = [tf.cast(each, dtype) for each in _as_doubles(real_activations, generated_activations)]
    count = -(-tf.maximum(*(tf.shape(table)[0] for table in tables)) // max_block_size)

    def block(table: Tensor, at: Tensor) -> Tensor:
        size, extra = tf.shape(table)[0] // count, tf.shape(table)[0] % count
        # The last blocks have one row more.
        start, end = (n * size + tf.maximum(n - count + extra, 0) for n in (at, at + 1))
        return table[start:end]

    def kernel(a: Tensor, b: Tensor) -> Tensor:
        return (tf.matmul(a, b, transpose_b=True) / tf.cast(tf.shape(a)[1], dtype) + 1) ** 3

    def within(rows: Tensor) -> Tensor:
        pairs, size = kernel(rows, rows), tf.cast(tf.shape(rows)[0], dtype)
        return (tf.reduce_sum(pairs) - tf.linalg.trace(pairs)) / (size * (size - 1))

    def estimate(at: Tensor) -> Tensor:
        real, generated = (block(table, at) for table in tables)
        return within(real) + within(generated) - 2 * tf.reduce_mean(kernel(real, generated))

    estimates = tf.stop_gradient(tf.map_fn(estimate, tf.range(count), dtype))
    mean, variance = tf.nn.moments(estimates, [0])
    return mean, tf.sqrt(variance / tf.cast(count - 1, dtype))


def kernel_classifier_distance_from_activations(
    real_activations: Tensor,
    generated_activations: Tensor,
    max_block_size: int = 1024,
    dtype: DType = None,
) -> Tensor:
    both = (real_activations, generated_activations)
    return kernel_classifier_distance_and_std_from_activations(*both, max_block_size)[0]


def kernel_classifier_distance_and_std(
    real_images: Tensor,
    generated_images: Tensor,
    classifier_fn: Classifier,
    num_classifier_batches: int = 1,
    max_block_size: int = 1024,
    dtype: DType = None,
) -> tuple[Tensor, Tensor]:
    real = _classified(real_images, classifier_fn, num_classifier_batches)
    generated = _classified(generated_images, classifier_fn, num_classifier_batches)
    return kernel_classifier_distance_and_std_from_activations(real, generated, max_block_size)


def kernel_classifier_distance(
    real_images: Tensor,
    generated_images: Tensor,
    classifier_fn: Classifier,
    num_classifier_batches: int = 1,
    max_block_size: int = 1024,
    dtype: DType = None,
) -> Tensor:
    rest = (classifier_fn, num_classifier_batches, max_block_size)
    return kernel_classifier_distance_and_std(real_images, generated_images, *rest)[0]


def _by_inception(score: Callable[..., object], output: str) -> Callable[..., object]:
    classifier = functools.partial(inception.run_inception, output_tensor=output)
    return functools.partial(score, classifier_fn=classifier)


_POOL = inception.INCEPTION_FINAL_POOL
inception_score = _by_inception(classifier_score, inception.INCEPTION_OUTPUT)
frechet_inception_distance = _by_inception(frechet_classifier_distance, _POOL)
kernel_inception_distance = _by_inception(kernel_classifier_distance, _POOL)
kernel_inception_distance_and_std = _by_inception(kernel_classifier_distance_and_std, _POOL)
