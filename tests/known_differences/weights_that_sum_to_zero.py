"""In 1.13.1 a mean under weights that summed to 0 was NaN."""
import numpy as np
import tensorflow as tf

mean, _ = tf.nn.weighted_moments(tf.constant([1.0, 2.0]), [0], tf.zeros([2]))
print(bool(np.isnan(tf.Session().run(mean))))
