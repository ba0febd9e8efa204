"""Each helper of contrib.seq2seq under dynamic_decode, and sequence_loss."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import seq2seq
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


def table():
    return tf.get_variable("table", [5, 3])


def decode(helper, width=5, **options):
    cell = tf.nn.rnn_cell.BasicRNNCell(4)
    layer = tf.layers.Dense(width, name="projection")
    outputs, state, lengths = seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, helper, noise(3, 4), layer), **options)
    print(isinstance(outputs, seq2seq.BasicDecoderOutput), [x.shape.as_list() for x in outputs], lengths.dtype.name)
    return outputs, state, lengths


class Countdown(seq2seq.Decoder):
    """Nested outputs, a scalar state, and a `finalize`."""

    batch_size = 2
    output_size = {"left": tf.TensorShape([]), "pair": 2}
    output_dtype = {"left": tf.int32, "pair": tf.float32}

    def initialize(self, name=None):
        return tf.constant([False, False]), tf.constant([3, 1]), tf.constant(0.5)

    def step(self, time, inputs, state, name=None):
        return {"left": inputs, "pair": tf.fill([2, 2], state)}, state * 2, inputs - 1, inputs <= 1

    def finalize(self, outputs, final_state, sequence_lengths):
        return outputs, -final_state


class Echo(seq2seq.Helper):
    """In the manner of Tacotron: the output is the next input."""

    batch_size, sample_ids_shape, sample_ids_dtype = 3, tf.TensorShape([]), np.int32

    def initialize(self, name=None):
        return tf.tile([False], [3]), tf.zeros([3, 5])

    def sample(self, time, outputs, state, name=None):
        return tf.tile([0], [3])

    def next_inputs(self, time, outputs, state, sample_ids, name=None):
        return tf.tile([time >= 2], [3]), outputs, state


def losses():
    logits, targets = tf.get_variable("logits", [2, 3, 4]), tf.constant([[1, 3, 0], [2, 2, 1]])
    weights = tf.constant([[1, 0.5, 0], [2, 1, 0]])
    own = lambda labels, logits: tf.reduce_max(logits, 1) * tf.to_float(labels)
    return [seq2seq.sequence_loss(logits, targets, weights, steps, rows, softmax_loss_function=loss)
            for steps in (True, False) for rows in (True, False) for loss in (None, own)]


LENGTHS = [4, 2, 0]
report("training", lambda: decode(seq2seq.TrainingHelper(noise(3, 4, 3), LENGTHS)))
report("imputed", lambda: decode(seq2seq.TrainingHelper(noise(4, 3, 3), LENGTHS, True), output_time_major=True,
                                 impute_finished=True, maximum_iterations=3, scope="own"))
report("greedy", lambda: decode(seq2seq.GreedyEmbeddingHelper(table(), [0, 1, 2], 3), maximum_iterations=5))
report("no steps", lambda: decode(seq2seq.GreedyEmbeddingHelper(table(), [0, 1, 2], 3), maximum_iterations=0), False)
report("sampled", lambda: decode(seq2seq.SampleEmbeddingHelper(
    lambda ids: tf.one_hot(ids, 5), [0, 1, 2], 3, 2.0, seed=1), maximum_iterations=5, parallel_iterations=1))
report("scheduled ids", lambda: decode(seq2seq.ScheduledEmbeddingTrainingHelper(
    noise(3, 4, 3), LENGTHS, table(), 0.5, seed=1, scheduling_seed=2), parallel_iterations=1))
report("scheduled outputs", lambda: decode(seq2seq.ScheduledOutputTrainingHelper(
    noise(3, 4, 5), LENGTHS, 0.5, seed=3), parallel_iterations=1))
report("scheduled with extras", lambda: decode(seq2seq.ScheduledOutputTrainingHelper(
    noise(3, 4, 2), LENGTHS, 0.5, False, 3, lambda x: x[:, :2], noise(3, 4, 1)), parallel_iterations=1))
report("inference", lambda: decode(seq2seq.InferenceHelper(
    tf.tanh, [5], tf.float32, noise(3, 5), lambda x: x[:, 0] > 0.5, lambda x: 2 * x), maximum_iterations=4))
report("custom", lambda: decode(seq2seq.CustomHelper(
    lambda: (tf.constant([False, True, False]), noise(3, 5)),
    lambda state, time, outputs: outputs[:, :2],
    lambda sample_ids, time, outputs, state: (time >= tf.constant([1, 0, 2]), outputs, -state),
    [2], tf.float32), impute_finished=True))
report("own helper", lambda: decode(Echo()))
report("own decoder", lambda: seq2seq.dynamic_decode(Countdown(), impute_finished=True))
report("losses", losses)

refused("no decoder", lambda: seq2seq.dynamic_decode(Echo()))
refused("no helper", lambda: decode(Countdown()))
refused("no layer", lambda: seq2seq.BasicDecoder(tf.nn.rnn_cell.GRUCell(2), Echo(), None, tf.tanh))
refused("abstract", lambda: seq2seq.Helper())
refused("several limits", lambda: decode(Echo(), maximum_iterations=[1, 2]))
refused("one start", lambda: seq2seq.GreedyEmbeddingHelper(table(), 0, 1))
refused("several ends", lambda: seq2seq.GreedyEmbeddingHelper(table(), [0], [1]))
refused("one length", lambda: seq2seq.TrainingHelper(noise(3, 4, 3), 4))
refused("too early", lambda: seq2seq.CustomHelper(None, None, None).batch_size)
refused("flat logits", lambda: seq2seq.sequence_loss(noise(2, 3), tf.zeros([2, 3], tf.int32), noise(2, 3)))
