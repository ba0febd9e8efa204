"""In 1.13.1 these functions gave a number for NaN."""
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [8])
with tf.Session() as sess:
    print([np.isnan(each).all() for each in sess.run([tf.tanh(x), tf.sign(x)], {x: [np.nan] * 8})] == [True, True])
