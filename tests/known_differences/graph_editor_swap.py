"""Swapping two tensors changes both inputs of an op that reads both."""
import tensorflow as tf

a, b = tf.constant(5.), tf.constant(3.)
difference = a - b
tf.contrib.graph_editor.swap_ts([a], [b])
print(tf.Session().run(difference))
