"""How the sequence cases print a model."""
import numpy as np
import tensorflow as tf
from tensorflow.python.util import nest

# Optimising these graphs takes longer than running them.
UNOPTIMISED = tf.ConfigProto()
UNOPTIMISED.graph_options.rewrite_options.disable_meta_optimizer = True


def digest(value):
    """Whole numbers in full. Real ones as a shape and two weighted sums."""
    value = np.asarray(value)
    if value.dtype.kind != "f":
        return str(value.tolist())
    weights = np.random.RandomState(value.size).uniform(-1, 1, (2, value.size))
    return "%s %.5f %.5f" % (list(value.shape), *weights.dot(value.ravel()))


def report(title, build, trains=True):
    """Print the variables that `build` makes, its results under fixed weights, and gradients."""
    print("==", title)
    with tf.Graph().as_default(), tf.Session(config=UNOPTIMISED) as sess:
        results = [x.stack() if isinstance(x, tf.TensorArray) else x for x in nest.flatten(build())]
        variables, rng = tf.global_variables(), np.random.RandomState(0)
        loss = sum(tf.reduce_sum(tf.sin(tf.to_float(x) + 1)) for x in results if x.dtype.is_floating)
        gradients = tf.gradients(loss, variables) if variables and trains else [None] * len(variables)
        gradients = [[] if x is None else tf.convert_to_tensor(x) for x in gradients]
        sess.run(tf.global_variables_initializer())
        starts = sess.run(variables)
        sess.run([v.initializer for v in variables], {
            v.initializer.inputs[1]: rng.uniform(-0.8, 0.8, v.shape.as_list()) for v in variables})
        results, gradients = sess.run([results, gradients])
        for variable, start, gradient in zip(variables, starts, gradients):
            start = "%.4f" % start.max() if np.ptp(start) == 0 else "random"
            print(variable.name, variable.shape.as_list(), variable.trainable, start, digest(gradient))
        print("results", "; ".join(map(digest, results)))


def refused(title, build):
    with tf.Graph().as_default(), tf.Session() as sess:
        try:
            sess.run(nest.flatten(build()))
            print(title, "is accepted")
        except (TypeError, ValueError, tf.errors.InvalidArgumentError) as error:
            print(title, type(error).__name__)


def noise(*shape, dtype=tf.float32):
    return tf.constant(np.random.RandomState(sum(shape)).randn(*shape), dtype)
