"""The wrappers, fused cells and stacks of contrib.rnn, and cells inside loops."""
import os
import sys

import tensorflow as tf
from tensorflow.contrib import rnn
from tensorflow.contrib.rnn.python.ops import core_rnn_cell, lstm_ops, rnn_cell

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, refused, report


def looped(cell, inputs=None):
    """Neither the batch size nor the length is known until the graph runs."""
    inputs = noise(2, 3, 4) if inputs is None else inputs
    inputs = tf.placeholder_with_default(inputs, [None, None, inputs.shape[2]])
    return tf.nn.dynamic_rnn(cell, inputs, [3, 2], dtype=tf.float32)


class Accumulator(rnn.LSTMBlockWrapper):
    num_units = 4

    def _call_cell(self, inputs, initial_cell_state, initial_output, dtype, sequence_length):
        return initial_cell_state + tf.cumsum(inputs), tf.tanh(inputs)


class Doubler(rnn.FusedRNNCell):
    def __call__(self, inputs, initial_state=None, dtype=None, sequence_length=None, scope=None):
        return tf.cumsum(2 * inputs), inputs[0]


def linears():
    with tf.variable_scope("split", partitioner=tf.fixed_size_partitioner(2)):
        split = core_rnn_cell._linear([noise(2, 3), noise(2, 1)], 4, True, tf.ones_initializer())
    layer = core_rnn_cell._Linear(noise(2, 3), 2, False, kernel_initializer=tf.ones_initializer())
    return split, layer(noise(2, 3)), layer(noise(4, 3))


def cell_parts():
    return [rnn_cell._conv([noise(1, 3, 2), noise(1, 3, 1)], [2], 2, True, 0.5), rnn_cell._norm(2.0, 0.5, noise(2, 3), "norm"),
            rnn_cell._get_concat_variable("joined", [3, 2], tf.float32, 2),
            [tf.identity(x) for x in rnn_cell._get_sharded_variable("apart", [3, 2], tf.float32, 2)]]


def raw_steps():
    kernel, bias = tf.get_variable("w", [6, 8]), tf.get_variable("b", [8])
    step = lstm_ops._lstm_block_cell(noise(2, 4), noise(2, 2), noise(2, 2), kernel, bias)
    steps = lstm_ops._block_lstm(tf.constant(3, tf.int64), tf.unstack(noise(3, 2, 4)), kernel, bias)
    return step[6], steps[6]


def reused():
    results = []
    for reuse in (None, True):
        with tf.variable_scope("shared", reuse=reuse):
            results.append(looped(rnn.MultiRNNCell([rnn.LayerNormBasicLSTMCell(3), rnn.LSTMBlockCell(2)])))
            results.append(rnn.LSTMBlockFusedCell(2, reuse=reuse)(noise(3, 2, 4), dtype=tf.float32))
    return results


def cells(*sizes):
    return [rnn.GRUCell(size) for size in sizes]


LENGTHS = dict(dtype=tf.float32, sequence_length=[3, 0])
report("embedding", lambda: looped(rnn.EmbeddingWrapper(rnn.LSTMCell(2), 5, 3), tf.constant([[[1], [4], [0]]] * 2)))
report("projections", lambda: looped(rnn.OutputProjectionWrapper(
    rnn.InputProjectionWrapper(rnn.GRUBlockCell(2), 3, tf.tanh), 5, tf.nn.relu)))
report("attention", lambda: looped(rnn.AttentionCellWrapper(rnn.BasicLSTMCell(3), 2)))
report("flat attention", lambda: looped(rnn.AttentionCellWrapper(rnn.GRUCell(3), 3, 2, 4, 5, False)))
report("highway", lambda: looped(rnn.HighwayWrapper(rnn.BasicRNNCell(4))))
report("uncoupled highway", lambda: looped(rnn.DropoutWrapper(rnn.HighwayWrapper(rnn.NASCell(4), False, 0.5))))
report("reused", reused)
report("linear", linears)
report("cell parts", cell_parts)
report("raw steps", raw_steps)
report("fused", lambda: rnn.LSTMBlockFusedCell(2, 0.5, 0.4, True)(
    tf.placeholder_with_default(noise(3, 2, 4), [None, None, 4]), (noise(2, 2), -noise(2, 2)), **LENGTHS))
report("own fused", lambda: [Accumulator()(noise(3, 2, 4), **LENGTHS), Accumulator()(noise(3, 2, 4), dtype=tf.float32)])
report("reversed", lambda: rnn.TimeReversedFusedRNN(Doubler())(noise(3, 2, 4), sequence_length=[3, 2]))
for dynamic in (False, True):
    for form in (tf.identity, tf.unstack):
        report("adaptor %s %s" % (dynamic, form.__name__), lambda: rnn.TimeReversedFusedRNN(
            rnn.FusedRNNCellAdaptor(rnn.BasicRNNCell(2), dynamic))(form(noise(3, 2, 4)), dtype=tf.float32, scope="s"))
report("stack", lambda: rnn.stack_bidirectional_rnn(
    cells(2, 3), cells(1, 2), tf.unstack(noise(2, 2, 4)), [noise(2, 2), noise(2, 3)], dtype=tf.float32))
report("dynamic stack", lambda: rnn.stack_bidirectional_dynamic_rnn(
    cells(2, 1), cells(1, 2), noise(3, 2, 4), None, [noise(2, 1), noise(2, 2)], time_major=True, scope="s", **LENGTHS))
report("utilities", lambda: [rnn.transpose_batch_time(noise(2, 3, 4)),
                             tf.constant(rnn.best_effort_input_batch_size([noise(3, 2, 4)]))])

with tf.Graph().as_default() as graph:
    wrapper = rnn.CompiledWrapper(rnn.DropoutWrapper(rnn.BasicRNNCell(2), 0.5))
    wrapper(noise(2, 4), wrapper.zero_state(2, tf.float32))
    marks = {op.type: op.get_attr("_XlaCompile") for op in graph.get_operations() if "_XlaCompile" in op.node_def.attr}
    print("compiled", marks["MatMul"], marks["RandomUniform"], wrapper.state_size)

refused("no cell", lambda: rnn.OutputProjectionWrapper("cell", 2))
refused("no outputs", lambda: rnn.OutputProjectionWrapper(rnn.GRUCell(2), 0))
refused("no classes", lambda: rnn.EmbeddingWrapper(rnn.GRUCell(2), 0, 2))
refused("no window", lambda: rnn.AttentionCellWrapper(rnn.GRUCell(2), 0))
refused("flat tuple", lambda: rnn.AttentionCellWrapper(rnn.LSTMCell(2), 2, state_is_tuple=False))
refused("narrow highway", lambda: looped(rnn.HighwayWrapper(rnn.GRUCell(2))))
refused("no dtype", lambda: rnn.LSTMBlockFusedCell(2)(noise(3, 2, 4)))
refused("abstract", lambda: rnn.FusedRNNCell())
refused("uneven stack", lambda: rnn.stack_bidirectional_dynamic_rnn(cells(2), cells(2, 2), noise(2, 3, 4)))
refused("empty stack", lambda: rnn.stack_bidirectional_rnn([], [], [noise(2, 4)]))
refused("no arguments", lambda: core_rnn_cell._linear([], 2, True))
