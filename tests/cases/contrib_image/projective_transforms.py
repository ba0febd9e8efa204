"""Rotations, translations and other projective transforms."""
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
batch = tf.stack([picture, picture])[..., None]
show("rotate", tf.contrib.image.rotate(picture, 0.4, "BILINEAR"), picture)
show("rotate each", tf.contrib.image.rotate(tf.cast(batch * 200, tf.uint8), [0.6, np.pi])[..., 0])
show("translate", tf.contrib.image.translate(picture[..., None], [1, -1])[..., 0], picture)
both = tf.contrib.image.compose_transforms(
    tf.contrib.image.angles_to_projective_transforms(0.3, 3.0, 4.0), tf.contrib.image.translations_to_projective_transforms([[0.5, 1.0]]))
show("composed", tf.contrib.image.matrices_to_flat_transforms(tf.matrix_inverse(tf.contrib.image.flat_transforms_to_matrices(both))))
show("transform", tf.contrib.image.transform(picture, both, "bilinear", [2, 5]))
flow = tf.constant(rng.randn(1, 3, 4, 2), tf.float32)
show("warp", tf.contrib.image.dense_image_warp(batch[:1], flow)[0, ..., 0], picture, flow)
