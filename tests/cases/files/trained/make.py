"""Writes the files of `stored_models.py` into the current folder. Run it on TensorFlow 1.13.1."""
import numpy as np
import tensorflow as tf

assert tf.__version__ == "1.13.1"
images = tf.placeholder(tf.float32, [None, 2, 2, 2], "images")
training = tf.placeholder_with_default(False, [], "training")
normalised = tf.layers.batch_normalization(images, momentum=0.5, training=training)
pooled, places = tf.nn.max_pool_with_argmax(normalised, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
gain = tf.Variable(0.5)
_, looped = tf.while_loop(lambda i, x: i < 2, lambda i, x: (i + 1, tf.tanh(gain * x)), [0, pooled])
loss = tf.reduce_sum(tf.nn.leaky_relu(looped - 0.3, 2.0), name="loss")
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    tf.train.MomentumOptimizer(0.1, 0.9).minimize(loss, name="train")
tf.identity(places, "places")
tf.cast(tf.tile(tf.reshape(images, [-1]), [4]) * 300, tf.uint8, "bytes")
tf.cholesky(images[0, 0], "factor")
tf.nn.in_top_k(images[:, 0, 0], tf.placeholder(tf.int32, [None], "targets"), 1, "hits")

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run("train", {images: np.sin(np.arange(16)).reshape(2, 2, 2, 2), training: True})
    tf.saved_model.simple_save(sess, "trained", {"images": images}, {"loss": loss})
    outputs = ["loss", "places", "bytes", "factor", "hits/hits"]
    frozen = tf.graph_util.convert_variables_to_constants(sess, sess.graph_def, outputs)
    tf.train.write_graph(frozen, ".", "frozen.pb", as_text=False)
