"""The loss of a batch of sequences."""

from __future__ import annotations

from typing import Callable

from tfcompat.backend import tf
from tfcompat.contrib.rnn.shapes import with_rank
from tfcompat.types import Tensor, TensorLike

# Keeps a mean finite when every weight is zero.
LEAST_WEIGHT = 1e-12


def sequence_loss(
    logits: TensorLike,
    targets: TensorLike,
    weights: TensorLike,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: Callable[..., Tensor] | None = None,
    name: str | None = None,
) -> Tensor:
    """The weighted cross-entropy of `[batch, time, classes]` logits, averaged as asked."""
    loss = softmax_loss_function or tf.nn.sparse_softmax_cross_entropy_with_logits
    with tf.name_scope(name, "sequence_loss", [logits, targets, weights]):
        logits = with_rank(logits, (3,), "logits")
        targets = with_rank(targets, (2,), "targets")
        weights = with_rank(weights, (2,), "weights")
        shape = tf.shape(logits)
        each = loss(labels=tf.reshape(targets, [-1]), logits=tf.reshape(logits, [-1, shape[2]]))
        weighted = each * tf.reshape(weights, [-1])
        if average_across_batch and average_across_timesteps:
            return tf.reduce_sum(weighted) / (tf.reduce_sum(weights) + LEAST_WEIGHT)
        weighted = tf.reshape(weighted, [shape[0], shape[1]])
        if not (average_across_batch or average_across_timesteps):
            return weighted
        axis = 0 if average_across_batch else 1
        return tf.reduce_sum(weighted, axis) / (tf.reduce_sum(weights, axis) + LEAST_WEIGHT)
