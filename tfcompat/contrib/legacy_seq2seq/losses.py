"""Losses over lists of steps, and a model for each bucket of lengths."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.seq2seq.loss import LEAST_WEIGHT
from tfcompat.types import Structure, Tensor


def sequence_loss_by_example(
    logits: Sequence[Tensor],
    targets: Sequence[Tensor],
    weights: Sequence[Tensor],
    average_across_timesteps: bool = True,
    softmax_loss_function: Callable[..., Tensor] | None = None,
    name: str | None = None,
) -> Tensor:
    """The weighted cross-entropy of each sequence."""
    if not len(logits) == len(targets) == len(weights):
        raise ValueError(
            f"There are {len(logits)} steps of logits, {len(targets)} of targets "
            f"and {len(weights)} of weights."
        )
    loss = softmax_loss_function or _cross_entropy
    with tf.name_scope(name, "sequence_loss_by_example", [*logits, *targets, *weights]):
        steps = zip(logits, targets, weights)
        total = tf.add_n([loss(labels=y, logits=x) * weight for x, y, weight in steps])
        return total / (tf.add_n(weights) + LEAST_WEIGHT) if average_across_timesteps else total


def _cross_entropy(labels: Tensor, logits: Tensor) -> Tensor:
    flat = tf.reshape(labels, [-1])
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=flat, logits=logits)


def sequence_loss(
    logits: Sequence[Tensor],
    targets: Sequence[Tensor],
    weights: Sequence[Tensor],
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: Callable[..., Tensor] | None = None,
    name: str | None = None,
) -> Tensor:
    """The sum or the mean of `sequence_loss_by_example`."""
    with tf.name_scope(name, "sequence_loss", [*logits, *targets, *weights]):
        each = sequence_loss_by_example(
            logits, targets, weights, average_across_timesteps, softmax_loss_function
        )
        total = tf.reduce_sum(each)
        if average_across_batch:
            return total / tf.cast(tf.shape(targets[0])[0], total.dtype)
        return total


def model_with_buckets(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs: Sequence[Tensor],
    targets: Sequence[Tensor],
    weights: Sequence[Tensor],
    buckets: Sequence[Sequence[int]],
    seq2seq: Callable[..., tuple[list[Tensor], Structure]],
    softmax_loss_function: Callable[..., Tensor] | None = None,
    per_example_loss: bool = False,
    name: str | None = None,
) -> tuple[list[list[Tensor]], list[Tensor]]:
    """The outputs and the loss of `seq2seq` for each pair of lengths, with shared variables."""
    for what, steps, side in (
        ("encoder_inputs", encoder_inputs, 0),
        ("targets", targets, 1),
        ("weights", weights, 1),
    ):
        if len(steps) < buckets[-1][side]:
            raise ValueError(f"`{what}` has {len(steps)} steps, too few for bucket {buckets[-1]}.")
    loss: Callable[..., Tensor] = sequence_loss_by_example if per_example_loss else sequence_loss
    outputs: list[list[Tensor]] = []
    losses = []
    given = [*encoder_inputs, *decoder_inputs, *targets, *weights]
    with tf.name_scope(name, "model_with_buckets", given):
        for bucket in buckets:
            source, target = slice(bucket[0]), slice(bucket[1])
            with tf.variable_scope(tf.get_variable_scope(), reuse=True if outputs else None):
                logits, _ = seq2seq(encoder_inputs[source], decoder_inputs[target])
                scored = logits, targets[target], weights[target]
                losses.append(loss(*scored, softmax_loss_function=softmax_loss_function))
            outputs.append(logits)
    return outputs, losses
