"""Which operand of maximum gets the gradient when the second is NaN."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
a, b = tf.constant(1.), tf.constant(np.nan)
with tf.GradientTape() as tape:
    tape.watch([a, b])
    largest = tf.maximum(a, b)
print([float(each) for each in tape.gradient(largest, [a, b])])
