"""The activations and losses of contrib.nn."""
import numpy as np
import tensorflow as tf

sess = tf.Session()
rng = np.random.RandomState(0)


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 4) + 0).tolist()


def show(label, y, *wrt):
    gradients = [tf.convert_to_tensor(each) for each in tf.gradients(tf.square(y), wrt)] if wrt else []
    print(label, y.shape.ndims, *map(rounded, sess.run([y] + gradients)))


picture = tf.constant(rng.rand(3, 4), tf.float32)
logits, alpha = tf.constant(rng.randn(2, 4), tf.float32), tf.constant(0.5)
labels = tf.one_hot([1, 3], 4)
show("alpha", tf.contrib.nn.alpha_dropout(logits, 0.6, seed=1))
show("softplus", tf.contrib.nn.scaled_softplus(logits, alpha, 1.0), logits, alpha)
show("sigmoid", tf.contrib.nn.deprecated_flipped_sigmoid_cross_entropy_with_logits(logits, labels))
show("softmax", tf.contrib.nn.deprecated_flipped_softmax_cross_entropy_with_logits(logits, labels))
show("sparse", tf.contrib.nn.deprecated_flipped_sparse_softmax_cross_entropy_with_logits(logits, [1, 3]))
sampled = [0, 2], [[0.5], [0.5]], [0.25, 0.5]
show("sampled", tf.contrib.nn.sampled_sparse_softmax_loss(picture, tf.zeros(3), tf.constant([[1], [2]], tf.int64), logits, 2, 3, sampled), logits)
show("nth", tf.contrib.nn.nth_element(logits, 1, True))
show("transposed", tf.contrib.nn.conv1d_transpose(logits[None], filter=picture[:, None], output_shape=[1, 4, 1], stride=2))
