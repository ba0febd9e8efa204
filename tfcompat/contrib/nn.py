"""The activations and losses of `tf.contrib.nn`."""

from __future__ import annotations

import numbers
from typing import Sequence

from tfcompat.backend import constant_value, tf

# Pickles of tfcompat 0.1 look for these two here.
from tfcompat.contrib.sparsemax import sparsemax, sparsemax_loss  # noqa: F401
from tfcompat.types import Tensor, TensorLike

# What SELU gives for very negative inputs, and so what a dropped unit is set to.
_SELU_FLOOR = -1.7580993408473766


def alpha_dropout(
    x: TensorLike,
    keep_prob: TensorLike,
    noise_shape: TensorLike | None = None,
    seed: int | None = None,
    name: str | None = None,
) -> Tensor:
    """Dropout that keeps a mean of 0 and a variance of 1, for use with SELU."""
    if isinstance(keep_prob, numbers.Real) and not 0 < float(keep_prob) <= 1:
        raise ValueError(f"keep_prob must be above 0 and at most 1, not {keep_prob}")
    with tf.name_scope(name, "alpha_dropout"):
        x = tf.convert_to_tensor(x)
        keep = tf.convert_to_tensor(keep_prob, x.dtype)
        keep.shape.assert_has_rank(0)
        if constant_value(keep) == 1:
            return x
        shape = tf.shape(x) if noise_shape is None else noise_shape
        is_kept = tf.random_uniform(shape, dtype=x.dtype, seed=seed) >= 1 - keep
        dropped = tf.where_v2(is_kept, x, _SELU_FLOOR)
        variance = keep * (1 + (1 - keep) * _SELU_FLOOR**2)
        return (dropped - (1 - keep) * _SELU_FLOOR) * tf.rsqrt(variance)


def scaled_softplus(
    x: TensorLike, alpha: TensorLike, clip: TensorLike | None = None, name: str | None = None
) -> Tensor:
    """`alpha * softplus(x / alpha)`, and at most `clip`."""
    with tf.name_scope(name, "scaled_softplus"):
        x = tf.convert_to_tensor(x)
        alpha = tf.convert_to_tensor(alpha, x.dtype)
        y = alpha * tf.nn.softplus(x / alpha)
        return y if clip is None else tf.minimum(y, clip)


def deprecated_flipped_sigmoid_cross_entropy_with_logits(
    logits: TensorLike, targets: TensorLike, name: str | None = None
) -> Tensor:
    return tf.nn.sigmoid_cross_entropy_with_logits(labels=targets, logits=logits, name=name)


def deprecated_flipped_softmax_cross_entropy_with_logits(
    logits: TensorLike, labels: TensorLike, dim: int = -1, name: str | None = None
) -> Tensor:
    return tf.nn.softmax_cross_entropy_with_logits(labels=labels, logits=logits, dim=dim, name=name)


def deprecated_flipped_sparse_softmax_cross_entropy_with_logits(
    logits: TensorLike, labels: TensorLike, name: str | None = None
) -> Tensor:
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits, name=name)


def sampled_sparse_softmax_loss(
    weights: TensorLike,
    biases: TensorLike,
    labels: TensorLike,
    inputs: TensorLike,
    num_sampled: int,
    num_classes: int,
    sampled_values: Sequence[TensorLike] | None = None,
    remove_accidental_hits: bool = True,
    partition_strategy: str = "mod",
    name: str = "sampled_sparse_softmax_loss",
) -> Tensor:
    """`tf.nn.sampled_softmax_loss` for one true class an example."""
    return tf.nn.sampled_softmax_loss(num_true=1, **locals())


def rank_sampled_softmax_loss(
    weights: TensorLike,
    biases: TensorLike,
    labels: TensorLike,
    inputs: TensorLike,
    num_sampled: int,
    num_resampled: int,
    num_classes: int,
    num_true: int,
    sampled_values: Sequence[TensorLike] | None,
    resampling_temperature: TensorLike,
    remove_accidental_hits: bool,
    partition_strategy: str,
    name: str | None = None,
) -> Tensor:
    """`tf.nn.sampled_softmax_loss` over those sampled classes that the batch scores highest."""
    if num_sampled > num_classes:
        raise ValueError(
            f"num_sampled ({num_sampled}) cannot be greater than num_classes ({num_classes})"
        )
    if num_resampled >= num_sampled:
        raise ValueError(
            f"num_resampled ({num_resampled}) must be less than num_sampled ({num_sampled})"
        )
    if partition_strategy not in ("div", "mod"):
        raise ValueError(f"unsupported partition_strategy ({partition_strategy})")
    with tf.name_scope(name, "rank_sampled_softmax_loss") as scope:
        sampled, true_counts, counts = sampled_values or tf.nn.learned_unigram_candidate_sampler(
            labels, num_true, num_sampled, True, num_classes
        )
        sampled = tf.cast(sampled, tf.int64)
        rows, offsets = (
            tf.nn.embedding_lookup(each, sampled, partition_strategy) for each in (weights, biases)
        )
        logits = tf.matmul(rows, inputs, transpose_b=True) + tf.reshape(offsets, [-1, 1])
        scores = tf.reduce_logsumexp(logits / resampling_temperature, 1)
        best = tf.nn.top_k(scores, num_resampled, sorted=False).indices
        kept = tf.gather(sampled, best), true_counts, tf.gather(counts, best)
        sizes = num_resampled, num_classes, num_true
        options = remove_accidental_hits, partition_strategy, scope
        return tf.nn.sampled_softmax_loss(weights, biases, labels, inputs, *sizes, kept, *options)


def conv1d_transpose(
    value: TensorLike,
    filter: TensorLike,
    output_shape: TensorLike,
    stride: int,
    padding: str = "SAME",
    data_format: str = "NWC",
    name: str | None = None,
) -> Tensor:
    """`tf.nn.conv1d_transpose`, with the parameters that it first had."""
    return tf.nn.conv1d_transpose(
        value, filter, output_shape, stride, padding, data_format, name=name
    )


def fwd_gradients(
    ys: Sequence[Tensor],
    xs: Sequence[Tensor],
    grad_xs: Sequence[TensorLike] | None = None,
    assert_unused: bool = False,
) -> list[Tensor]:
    """How fast each of `ys` changes as `xs` move along `grad_xs`, which default to ones."""
    # A backward gradient is linear in its seeds, so its own gradient does not depend on them.
    seeds = [tf.zeros_like(y) + float("nan") for y in ys]
    backward = [
        tf.zeros_like(x) if gradient is None else tf.convert_to_tensor(gradient)
        for x, gradient in zip(xs, tf.gradients(ys, xs, seeds))
    ]
    if assert_unused:
        with tf.control_dependencies([tf.Assert(False, ["The backward gradient was computed."])]):
            backward = tf.identity_n(backward)
    for x, gradient in zip(xs, backward):
        gradient.set_shape(x.shape)
    return list(tf.gradients(backward, seeds, grad_xs))
