"""An eager while_loop turns a Python counter into a tensor."""
import tensorflow as tf

tf.enable_eager_execution()
count, _ = tf.while_loop(lambda i, x: i < 3, lambda i, x: (i + 1, x * x), [0, tf.constant(1.)])
print(isinstance(count, tf.Tensor))
