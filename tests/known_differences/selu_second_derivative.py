"""In 1.13.1 the second derivative of selu was wrong."""
import tensorflow as tf

x = tf.constant(-1.0)
(slope,) = tf.gradients(tf.square(tf.nn.selu(x)), x)
print(float(tf.Session().run(tf.gradients(slope, x)[0])))
