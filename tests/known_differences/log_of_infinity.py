"""1.13.1 gave a finite logarithm for infinity."""
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None])
print(float(tf.Session().run(tf.log(x), {x: [np.inf] * 32})[0]))
