"""A metric's local variables can have other names."""
import tensorflow as tf

tf.metrics.average_precision_at_k(tf.constant([[0]], tf.int64), tf.constant([[0.2, 0.8]]), 1)
print([each.name for each in tf.local_variables()])
