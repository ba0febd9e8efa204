"""Old probability code solves one matrix against a batch with linear_operator_util."""
import tensorflow as tf
from tensorflow.python.ops.linalg import linear_operator_util as util

lower, batch = tf.constant([[2.0, 0], [1, 4]]), tf.reshape(tf.range(4.0), [2, 2, 1])
with tf.Session() as sess:
    for solve in (util.cholesky_solve_with_broadcast, util.matrix_triangular_solve_with_broadcast):
        print(sess.run(solve(lower, batch)).tolist())
