"""1.13.1 gave wrong answers here."""
import numpy as np
import tensorflow as tf

x = tf.placeholder_with_default([1., 0., 3.], [3])
pixels = tf.placeholder_with_default(np.uint8([200, 200]), [2])
with tf.Session() as sess:
    print("cumprod", sess.run(tf.gradients(tf.cumprod(x), x))[0].tolist())
    print("reduce_mean", sess.run(tf.reduce_mean(pixels)))
    print("clip_by_norm", sess.run(tf.clip_by_norm(x, -1.)).tolist())
