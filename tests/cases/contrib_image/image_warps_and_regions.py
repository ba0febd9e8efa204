"""Splines, warps, regions, matches and colours of contrib.image, and the ranked sampled loss."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.image.python.ops import distort_image_ops

random = np.random.RandomState(0)
session = tf.Session()


def show(title, make):
    try:
        value = session.run(make())
    except (TypeError, ValueError, tf.errors.InvalidArgumentError) as error:
        print(title, type(error).__name__)
        return
    for each in value if isinstance(value, (list, tuple)) else [value]:
        print(title, each.dtype, each.shape, np.round(each.astype(float), 5).ravel().tolist())


for pixels in (random.rand(9, 11) > 0.4, random.randint(0, 3, (2, 5, 6)), [["a", "a", ""], ["b", "a", "b"]],
               [[np.nan, np.nan, 1.0, 1.0]], np.zeros((0, 3), bool), [1, 0]):
    show("regions", lambda: tf.contrib.image.connected_components(pixels))

points, values, queries = (tf.constant(random.rand(2, *shape)) for shape in [(6, 2), (6, 1), (3, 2)])
for order in range(1, 7):
    spline = tf.contrib.image.interpolate_spline(points, values, queries, order, 0.01 * (order % 3))
    show("spline %s" % spline.shape.as_list(), lambda: [spline] + tf.gradients(spline, [values, queries]))
show("no depth", lambda: tf.contrib.image.interpolate_spline(tf.placeholder(tf.float64, [2, 6, None]), values, queries, 2))
show("singular", lambda: tf.contrib.image.interpolate_spline(points * 0, values, queries, 2))
picture = tf.constant(random.rand(2, 4, 5, 1))
for pins in (0, 1, 3):
    warped = tf.contrib.image.sparse_image_warp(picture, points * 2 + 0.5, points * 2 + values, num_boundary_points=pins)
    show("warp %s" % [each.shape.as_list() for each in warped], lambda: warped)

tied = random.randint(0, 3, (7, 9)).astype(np.float32)
for distances, rows, top in [(tied, -1, -1), (tied.T, 8, -1), (tied, [5], 2), (tied, 0, -1), (tied, 8, -1), (tied[0], -1, -1)]:
    show("match", lambda: list(tf.contrib.image.bipartite_match(distances, rows, top)))

colours = random.rand(1, 2, 3).astype(np.float32)
show("colours", lambda: distort_image_ops.adjust_hsv_in_yiq(colours, 0.7, 0.5, 1.2))
show("bytes", lambda: distort_image_ops.adjust_hsv_in_yiq((colours * 200).astype(np.uint8), 0.2, 0.5))
show("drawn", lambda: distort_image_ops.random_hsv_in_yiq(colours, 0.5, 0.2, 0.9, seed=3))
show("channels", lambda: distort_image_ops.adjust_hsv_in_yiq(np.ones([1, 3, 4], np.float32)))
show("rank", lambda: distort_image_ops.adjust_hsv_in_yiq(colours[0]))
show("limits", lambda: distort_image_ops.random_hsv_in_yiq(colours, lower_value=2))

weights, biases, inputs = (tf.constant(random.randn(*shape), tf.float32) for shape in [(8, 3), (8,), (2, 3)])
sampled = [1, 2, 4, 6, 7], [[0.5], [0.4]], [0.1, 0.2, 0.3, 0.4, 0.5]
for kept, heat, strategy in [(2, 0.1, "mod"), (3, 5.0, "div"), (5, 1.0, "div"), (2, 1.0, None)]:
    def ranked():
        loss = tf.contrib.nn.rank_sampled_softmax_loss(
            tf.split(weights, 2), biases, tf.constant([[0], [4]], tf.int64), inputs, 5, kept, 8, 1, sampled, heat, True, strategy)
        return [loss] + tf.gradients(loss, inputs)
    show("ranked", ranked)
print(session.run(tf.contrib.nn.rank_sampled_softmax_loss(
    weights, biases, tf.constant([[0], [4]], tf.int64), inputs, 8, 3, 8, 1, None, 1.0, True, "mod")).shape)
