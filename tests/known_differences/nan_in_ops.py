"""1.13.1 could drop a NaN in reduce_max and clip_by_value."""
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [3])
print(tf.Session().run([tf.reduce_max(x), tf.clip_by_value(2., 0., x[1])], {x: [1., np.nan, 3.]}))
