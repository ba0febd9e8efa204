"""Bad calls of tf.contrib.image, and the class of the error that each raises."""
import tensorflow as tf
from tensorflow.contrib.image.python.ops import distort_image_ops

image = tf.contrib.image


# Each line is both a call and its label.
CALLS = r"""
distort_image_ops.adjust_hsv_in_yiq(tf.ones([2, 3]))
distort_image_ops.random_hsv_in_yiq(tf.ones([2, 2, 3]), -1)
image.connected_components(tf.ones([2]))
image.rotate(tf.ones([2]), 1.0)
image.rotate(tf.ones([2, 2]), [[1.0]])
image.flat_transforms_to_matrices(tf.ones([1, 1, 8]))
image.matrices_to_flat_transforms(tf.ones([9]))
image.interpolate_spline(tf.placeholder(tf.float32, [1, 2, None]), tf.ones([1, 2, 1]), tf.ones([1, 2, 1]), 2)
image.sparse_image_warp(tf.placeholder(tf.float32, [1, None, None, 1]), tf.ones([1, 2, 2]), tf.ones([1, 2, 2]))
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
