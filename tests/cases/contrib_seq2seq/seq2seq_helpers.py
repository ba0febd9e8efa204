"""Each helper of contrib.seq2seq under dynamic_decode, and sequence_loss."""
import os
import sys

import numpy as np
import tensorflow as tf
from tensorflow.contrib import seq2seq
from tensorflow.contrib.seq2seq.python.ops.decoder import _create_zero_outputs
from tensorflow.contrib.seq2seq.python.ops.helper import _unstack_ta

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, refused, report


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
report("parts", lambda: [_unstack_ta(noise(3, 2)).read(1), _create_zero_outputs(Countdown.output_size, Countdown.output_dtype, 2)])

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
