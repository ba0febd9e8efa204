"""Bad calls of tf.contrib.opt, and the class of the error that each raises."""
import tensorflow as tf
from tensorflow.contrib.opt.python.training import matrix_functions, sign_decay

opt = tf.contrib.opt


def sgd():
    return tf.train.GradientDescentOptimizer(0.1)


def loss():
    return tf.square(tf.Variable(1.0, name="v"))


def averaged():
    optimizer = opt.MovingAverageOptimizer(sgd())
    optimizer.minimize(loss())
    return optimizer


def minimize(kind, **options):
    interface = kind(loss(), **options)
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        interface.minimize(session)


# Each line is both a call and its label.
CALLS = r"""
minimize(opt.ExternalOptimizerInterface)
matrix_functions.matrix_inverse_pth_root(tf.eye(2), 2, 0.5)
opt.LARSOptimizer(0.1, momentum=-1)
opt.ShampooOptimizer(max_matrix_size=1, mat_gbar_decay=0.5).minimize(tf.gather(tf.Variable(tf.ones([3, 2])), [0]))
sign_decay.get_linear_decay_fn(10)(None)
opt.ElasticAverageOptimizer(sgd(), 1, opt.ElasticAverageCustomGetter("/cpu:0")).swapping_saver()
opt.ModelAverageOptimizer(sgd(), 1, True, opt.ModelAverageCustomGetter("/cpu:0")).apply_gradients([])
opt.MovingAverageOptimizer(sgd()).swapping_saver()
averaged().swapping_saver(tf.trainable_variables())
opt.MultitaskOptimizerWrapper("sgd")
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
