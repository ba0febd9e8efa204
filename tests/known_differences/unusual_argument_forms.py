"""1.13.1 took an array where a list of gradients is expected."""
import numpy as np
import tensorflow as tf

x = tf.constant([1.0, 2.0])
try:
    print(tf.Session().run(tf.gradients(x * x, x, np.array([[1.0, 2.0]], "float32")))[0].tolist())
except (TypeError, ValueError):
    print("refused")
