"""An Experiment takes session hooks, but not contrib.learn's monitors."""
import tensorflow as tf

def model_fn(features, mode):
    step = tf.train.get_global_step().assign_add(1)
    return tf.estimator.EstimatorSpec(mode, loss=tf.constant(0.), train_op=step)


estimator = tf.estimator.Estimator(model_fn, "model")
try:
    monitors = [tf.contrib.learn.monitors.StopAtStep(last_step=2)]
    tf.contrib.learn.Experiment(estimator, lambda: {}, lambda: {}, train_monitors=monitors)
    print("accepted")
except NotImplementedError:
    print("refused")
