"""contrib.crf with lengths of 0, 1 and more, whether or not the graph knows the shape."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import crf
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


def everything(steps, known, integers):
    scores = tf.get_variable("scores", [4, steps, 3]) * 3
    tags = tf.constant(np.random.RandomState(2).randint(3, size=(4, steps)), integers)
    lengths = tf.constant(np.minimum([5, 2, 1, 0], steps), integers)
    if not known:
        scores = tf.placeholder_with_default(scores, [None, None, 3])
        tags = tf.placeholder_with_default(tags, [None, None])
    likelihood, moves = crf.crf_log_likelihood(scores, tags, lengths)
    allowed = tf.not_equal(tf.one_hot(tags, 3), 1)
    return [likelihood, crf.crf_sequence_score(scores, tags, lengths, moves),
            crf.crf_unary_score(tags, lengths, scores), crf.crf_binary_score(tags, lengths, moves),
            crf.crf_log_norm(scores, lengths, moves), crf.crf_decode(scores, moves, lengths),
            crf.crf_multitag_sequence_score(scores, allowed, lengths, moves)]


def cells():
    moves = tf.get_variable("moves", [3, 3])
    forward, best, back = crf.CrfForwardRnnCell(moves), crf.CrfDecodeForwardRnnCell(moves), crf.CrfDecodeBackwardRnnCell(3)
    print([(cell.state_size, cell.output_size) for cell in (forward, best, back)])
    pointers, scores = best(noise(2, 3), -noise(2, 3))
    return forward(noise(2, 3), -noise(2, 3)), pointers, scores, back(pointers, tf.constant([[2], [0]]))


for arguments in [(5, True, tf.int32), (5, False, tf.int64), (1, True, tf.int64), (1, False, tf.int32)]:
    report("%s steps, known: %s" % arguments[:2], lambda: everything(*arguments))
report("cells", cells)
for steps in (1, 6):
    rng = np.random.RandomState(steps)
    tags, score = crf.viterbi_decode(rng.randn(steps, 4).astype(np.float32), rng.randn(4, 4))
    print(tags, "%.5f" % score, score.dtype)
