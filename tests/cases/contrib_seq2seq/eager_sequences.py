"""Cells, decoders and CRFs under eager execution, with gradients from a tape."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import crf, rnn, seq2seq

tf.enable_eager_execution()


def noise(*shape):
    return tf.constant(np.random.RandomState(sum(shape)).randn(*shape), tf.float32)


def report(title, compute):
    """The first call makes the variables, and the second runs with fixed ones."""
    store = tf.contrib.eager.EagerVariableStore()
    with store.as_default(), tf.variable_scope(title, reuse=tf.AUTO_REUSE):
        compute()
        variables = sorted(store.variables(), key=lambda v: v.name)
        for variable in variables:
            variable.assign(noise(*variable.shape.as_list()) / 2)
        with tf.GradientTape() as tape:
            result = compute()
            loss = tf.reduce_sum(tf.sin(result))
    print(title, result.shape.as_list(), "%.5f" % loss.numpy())
    for variable, gradient in zip(variables, tape.gradient(loss, variables)):
        print(variable.name, "%.5f" % np.abs(tf.convert_to_tensor(gradient).numpy()).sum())


for cell in (rnn.LSTMBlockCell(2), rnn.GRUBlockCell(2), rnn.NASCell(2), rnn.LayerNormBasicLSTMCell(3), rnn.IndyGRUCell(2)):
    report(type(cell).__name__, lambda: tf.nn.dynamic_rnn(cell, noise(2, 3, 4), dtype=tf.float32)[0])
fused = rnn.LSTMBlockFusedCell(2)
report("fused", lambda: fused(noise(3, 2, 4), dtype=tf.float32, sequence_length=[3, 2])[0])
report("crf", lambda: crf.crf_log_likelihood(noise(2, 3, 4), tf.constant([[0, 1, 3], [2, 2, 0]]), tf.constant([3, 2]))[0])
print(crf.crf_decode(noise(2, 3, 4), noise(4, 4), tf.constant([3, 2]))[0].numpy().tolist())

gru, projection = rnn.GRUCell(3), tf.layers.Dense(5, name="projection")
helper = lambda: seq2seq.InferenceHelper(tf.tanh, [5], tf.float32, noise(2, 5), lambda x: x[:, 0] > 0.9)
report("decoder", lambda: seq2seq.dynamic_decode(
    seq2seq.BasicDecoder(gru, helper(), noise(2, 3), projection), maximum_iterations=3, scope="s")[0].rnn_output)
beams = seq2seq.BeamSearchDecoder(gru, noise(5, 5), [0, 2], 1, seq2seq.tile_batch(noise(2, 3), 2), 2, projection)
print(seq2seq.dynamic_decode(beams, maximum_iterations=4)[0].predicted_ids.numpy().tolist())
