"""`tensorflow.examples.tutorials.mnist.mnist`: the tutorial's network of two hidden layers."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf

NUM_CLASSES = 10
IMAGE_SIZE = 28
IMAGE_PIXELS = IMAGE_SIZE**2


def inference(images: Any, hidden1_units: int, hidden2_units: int) -> Any:
    """The logits for a batch of flat images."""
    first = _layer("hidden1", images, IMAGE_PIXELS, hidden1_units, rectify=True)
    second = _layer("hidden2", first, hidden1_units, hidden2_units, rectify=True)
    return _layer("softmax_linear", second, hidden2_units, NUM_CLASSES, rectify=False)


def _layer(name: str, inputs: Any, width: int, units: int, rectify: bool) -> Any:
    with tf.name_scope(name):
        start = tf.truncated_normal([width, units], stddev=width**-0.5)
        weights = tf.Variable(start, name="weights")
        biases = tf.Variable(tf.zeros([units]), name="biases")
        outputs = tf.add(tf.matmul(inputs, weights), biases, name="add")
        return tf.nn.relu(outputs) if rectify else outputs


def loss(logits: Any, labels: Any) -> Any:
    return tf.losses.sparse_softmax_cross_entropy(tf.cast(labels, tf.int64), logits)


def training(loss: Any, learning_rate: Any) -> Any:
    """An op that takes one step of gradient descent, and counts it."""
    tf.summary.scalar("loss", loss)
    steps = tf.Variable(0, trainable=False, name="global_step")
    return tf.train.GradientDescentOptimizer(learning_rate).minimize(loss, steps)


def evaluation(logits: Any, labels: Any) -> Any:
    """How many of the batch are classified correctly."""
    return tf.count_nonzero(tf.nn.in_top_k(logits, labels, 1), dtype=tf.int32)
