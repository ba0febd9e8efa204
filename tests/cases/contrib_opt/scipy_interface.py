"""ScipyOptimizerInterface finds free, bounded and constrained minima."""
import numpy as np
import tensorflow as tf

point = tf.Variable([7.0, 7.0])
loss = tf.reduce_sum(tf.square(point - [1.0, -2.0]))
searches = [
    dict(options={"maxiter": 100}),
    dict(var_to_bounds={point: ([2, -1], np.inf)}),
    dict(equalities=[point[1] - 1], inequalities=[point[0] - 3], method="SLSQP"),
    dict(method="BFGS"),
    dict(bounds=[(0, 1), (0, 1)]),
]
with tf.Session() as sess:
    for options in searches:
        sess.run(point.initializer)
        losses = []
        try:
            tf.contrib.opt.ScipyOptimizerInterface(loss, **options).minimize(sess, fetches=[loss], loss_callback=losses.append)
            print((np.round(point.eval().astype(float), 2) + 0.0).tolist(), losses[0])
        except ValueError:
            print("refused")
