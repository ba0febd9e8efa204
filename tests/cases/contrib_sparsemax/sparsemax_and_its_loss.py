"""Sparsemax, its loss and their gradients."""
import numpy as np
import tensorflow as tf

sess = tf.Session()
rng = np.random.RandomState(0)


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 4) + 0).tolist()


def show(label, y, *wrt):
    gradients = [tf.convert_to_tensor(each) for each in tf.gradients(tf.square(y), wrt)] if wrt else []
    print(label, y.shape.ndims, *map(rounded, sess.run([y] + gradients)))


logits, labels = tf.constant(rng.randn(2, 4), tf.float32), tf.one_hot([1, 3], 4)
shares = tf.contrib.sparsemax.sparsemax(logits)
show("sparsemax", shares, logits)
show("its loss", tf.contrib.sparsemax.sparsemax_loss(logits, shares, labels), logits)
