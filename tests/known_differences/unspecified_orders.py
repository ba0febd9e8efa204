"""The order of an unsorted top_k, and of boxes with equal scores."""
import tensorflow as tf

boxes = [[i, i, i + 1., i + 1.] for i in range(0, 8, 2)]
with tf.Session() as sess:
    print(sess.run(tf.nn.top_k([3., 9., 1., 7., 5., 8., 2., 6.], 5, sorted=False).values).tolist())
    print(sess.run(tf.image.non_max_suppression(boxes, [0.5] * 4, 4)).tolist())
