"""Code that tells a placeholder from other inputs by its exact class."""
import tensorflow as tf

x = tf.placeholder(tf.float32, [2])
for value in (x, x + 1, tf.Variable(1.0), 1.0):
    print(type(value) is tf.Tensor, type(value) is not tf.Tensor, type(value) in (float, tf.Tensor),
          value.__class__ == tf.Tensor)
