"""Unfused batch normalization in float16 has slightly other statistics."""
import numpy as np
import tensorflow as tf

x = tf.constant(np.random.RandomState(0).rand(64, 3) * 3 + 1, tf.float16)
tf.layers.batch_normalization(x, training=True, momentum=0., scale=False, center=False, fused=False)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run(tf.get_collection(tf.GraphKeys.UPDATE_OPS))
    print([each.tolist() for each in sess.run(tf.global_variables())])
