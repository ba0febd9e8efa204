"""A step that is fed in place of its batch takes nothing from the queue or the iterator."""
import numpy as np
import tensorflow as tf

models = [
    ("convolution", lambda x: tf.layers.conv2d(tf.layers.conv2d(x, 2, 3), 2, 3)),
    ("transposed", lambda x: tf.layers.conv2d_transpose(x, 2, 3)),
    ("depthwise", lambda x: tf.nn.depthwise_conv2d(x, tf.Variable(tf.ones([2, 2, 1, 1])), [1] * 4, "SAME")),
    ("concatenated", lambda x: tf.concat([x, tf.Variable(tf.ones([2, 6, 6, 1]))], 3) ** 2),
    ("dense", lambda x: tf.layers.dense(tf.layers.flatten(x), 2)),
]
for name, model in models:
    with tf.Graph().as_default():
        rows = np.ones([8, 6, 6, 1], "f")
        queue = tf.FIFOQueue(8, tf.float32, [6, 6, 1])
        number, images = tf.data.Dataset.zip((tf.data.Dataset.range(8), tf.data.Dataset.from_tensor_slices(rows))).batch(2).make_one_shot_iterator().get_next()
        batches = [queue.dequeue_many(2), images]
        steps = [tf.train.GradientDescentOptimizer(0.1).minimize(tf.reduce_mean(model(tf.identity(each)))) for each in batches]
        with tf.Session() as sess:
            sess.run([tf.global_variables_initializer(), queue.enqueue_many(rows)])
            sess.run(steps, dict.fromkeys(batches, rows[:2]))
            print(name, sess.run(queue.size()), sess.run(number))
