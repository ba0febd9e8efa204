"""`tf.contrib.sparsemax`: a softmax that can give exact zeros, and its loss."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike


def sparsemax(logits: TensorLike, name: str | None = None) -> Tensor:
    """The probabilities nearest to each row of `logits`. Many of them are exactly 0."""
    with tf.name_scope(name, "sparsemax"):
        logits = tf.convert_to_tensor(logits)
        count = tf.shape(logits)[1]
        ranked = tf.nn.top_k(logits, count).values
        # Cutting off after each of the sorted values gives a threshold. The highest one holds.
        thresholds = (tf.cumsum(ranked, 1) - 1) / tf.cast(tf.range(1, count + 1), logits.dtype)
        kept = tf.reduce_sum(tf.cast(ranked > thresholds, tf.int32), 1, keepdims=True)
        shares = tf.nn.relu(logits - tf.gather(thresholds, tf.maximum(kept - 1, 0), batch_dims=1))
        # A row with a NaN, or with no finite maximum, gives NaN.
        is_lost = tf.equal(kept, 0) | tf.is_nan(thresholds[:, -1:])
        return tf.where_v2(is_lost, tf.constant(float("nan"), logits.dtype), shares)


def sparsemax_loss(
    logits: TensorLike, sparsemax: TensorLike, labels: TensorLike, name: str | None = None
) -> Tensor:
    """The loss of each row, whose gradient is `sparsemax - labels`."""
    with tf.name_scope(name, "sparsemax_loss"):
        logits, predicted, labels = map(tf.convert_to_tensor, (logits, sparsemax, labels))

        def score(shares: Tensor) -> Tensor:
            # A class that is masked with an infinite logit has no share, and adds nothing.
            return tf.math.multiply_no_nan(logits - 0.5 * shares, shares)

        return tf.reduce_sum(score(predicted) - score(labels), 1)
