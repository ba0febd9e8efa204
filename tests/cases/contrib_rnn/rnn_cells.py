"""Each cell of contrib.rnn over three steps: variables, results and gradients."""
import os
import sys

import tensorflow as tf
from tensorflow.contrib import rnn
from tensorflow.contrib.rnn.python.ops import rnn_cell

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, refused, report


def unrolled(cell, shape=(4,), dtype=tf.float32, state=None):
    return tf.nn.static_rnn(cell, tf.unstack(noise(3, 2, *shape, dtype=dtype)), state, dtype)


def phased(cell):
    times = tf.unstack(tf.abs(noise(3, 2, 1, dtype=tf.float64)))
    return tf.nn.static_rnn(cell, list(zip(times, tf.unstack(noise(3, 2, 4)))), cell.zero_state(2, tf.float32))


def time_and_frequency(cell):
    return cell(noise(2, 4), noise(2, 12))


HALF = tf.constant_initializer(0.5)
WINDOWS = dict(feature_size=2, frequency_skip=1, num_frequency_blocks=[3])
BLOCKS = dict(feature_size=2, frequency_skip=1, num_frequency_blocks=[2, 1],
              start_freqindex_list=[0, 2], end_freqindex_list=[3, 4])
CELLS = [
    lambda: rnn.LSTMBlockCell(3),
    lambda: rnn.LSTMBlockCell(3, 0.5, 0.3, True, name="peeping"),
    lambda: rnn.GRUBlockCell(3),
    lambda: rnn.GRUBlockCellV2(cell_size=3),
    lambda: rnn.LayerNormBasicLSTMCell(3, norm_gain=0.5, norm_shift=0.25),
    lambda: rnn.LayerNormBasicLSTMCell(3, 0.5, activation=tf.nn.softsign, layer_norm=False),
    lambda: rnn.NASCell(3),
    lambda: rnn.NASCell(3, 2, True),
    lambda: rnn.CoupledInputForgetGateLSTMCell(3, initializer=HALF),
    lambda: rnn.CoupledInputForgetGateLSTMCell(3, True, None, 2, 0.1, 4, 2, 0.5, False, layer_norm=True),
    lambda: rnn.UGRNNCell(3, HALF, 0.5, tf.nn.softsign),
    lambda: rnn.IntersectionRNNCell(4),
    lambda: rnn.IntersectionRNNCell(3, 3, HALF, 0.5, tf.tanh),
    lambda: rnn.GLSTMCell(4),
    lambda: rnn.GLSTMCell(6, HALF, 4, 2, 0.5, tf.nn.softsign),
    lambda: rnn.SRUCell(3),
    lambda: rnn.IndRNNCell(3, tf.nn.relu),
    lambda: rnn.IndyGRUCell(3),
    lambda: rnn.IndyGRUCell(3, tf.nn.softsign, None, HALF, HALF, "named"),
    lambda: rnn.IndyLSTMCell(3, 0.5, bias_initializer=HALF),
    lambda: rnn.GridLSTMCell(2, state_is_tuple=False, **WINDOWS),
    lambda: rnn.GridLSTMCell(2, True, cell_clip=0.4, num_unit_shards=2, **BLOCKS),
    lambda: rnn.GridLSTMCell(2, True, True, couple_input_forget_gates=True, **WINDOWS),
    lambda: rnn.BidirectionalGridLSTMCell(2, backward_slice_offset=1, **BLOCKS),
    lambda: rnn.BidirectionalGridLSTMCell(2, False, True, backward_slice_offset=-1, **WINDOWS),
    lambda: rnn_cell.LayerNormLSTMCell(3),
    lambda: rnn_cell.LayerNormLSTMCell(3, True, 0.6, HALF, 2, 0.2, layer_norm=True),
    lambda: rnn_cell.WeightNormLSTMCell(3, norm=False),
    lambda: rnn_cell.WeightNormLSTMCell(3, True, True, 0.6, HALF, 2, 0.2),
    lambda: rnn_cell.MinimalRNNCell(3),
    lambda: rnn_cell.CFNCell(3, "relu", bias_initializer="zeros"),
    lambda: tf.contrib.cudnn_rnn.CudnnCompatibleLSTMCell(3),
    lambda: tf.contrib.cudnn_rnn.CudnnCompatibleGRUCell(3, kernel_initializer=HALF),
]
for make in CELLS:
    cell = make()
    report("%s %s %s" % (type(cell).__name__, cell.state_size, cell.output_size), lambda: unrolled(make()))

report("doubles", lambda: unrolled(rnn.LayerNormBasicLSTMCell(3), dtype=tf.float64))
report("phased", lambda: phased(rnn.PhasedLSTMCell(3)))
report("phased, peeping", lambda: phased(rnn.PhasedLSTMCell(5, True, 0.1, 0.5, False)))
report("frequencies", lambda: time_and_frequency(rnn.TimeFreqLSTMCell(2, feature_size=2)))
report("frequencies, peeping", lambda: time_and_frequency(rnn.TimeFreqLSTMCell(3, True, 0.5, None, 2, 0.5, 2, 2)))
report("convolution", lambda: unrolled(rnn.ConvLSTMCell(2, [3, 2, 1], 2, [2, 2], False, forget_bias=0.5), (3, 2, 1)))
report("line", lambda: unrolled(rnn.Conv1DLSTMCell(input_shape=[4, 2], output_channels=2, kernel_shape=[3]), (4, 2)))
report("volume", lambda: unrolled(
    rnn.Conv3DLSTMCell(input_shape=[2, 2, 2, 1], output_channels=1, kernel_shape=[2, 1, 2]), (2, 2, 2, 1)))
report("image with a skip", lambda: rnn.Conv2DLSTMCell(
    input_shape=[2, 2, 1], output_channels=2, kernel_shape=[2, 2], skip_connection=True,
)(noise(1, 2, 2, 1), (noise(1, 2, 2, 2), noise(1, 2, 2, 2))))

refused("no size", lambda: rnn.GRUBlockCell())
refused("uneven groups", lambda: rnn.GLSTMCell(3, number_of_groups=2))
refused("uneven input", lambda: unrolled(rnn.GLSTMCell(3, number_of_groups=3)))
refused("no projection", lambda: unrolled(rnn.IntersectionRNNCell(3)))
refused("no blocks", lambda: rnn.GridLSTMCell(2))
refused("wrong blocks", lambda: unrolled(rnn.GridLSTMCell(2, **WINDOWS), (5,)))
refused("too many shards", lambda: unrolled(rnn.CoupledInputForgetGateLSTMCell(2, num_unit_shards=9)))
refused("wrong rank", lambda: rnn.ConvLSTMCell(2, [3, 1], 2, [2, 2]))
refused("unknown depth", lambda: rnn.NASCell(2)(tf.placeholder(tf.float32, [2, None]), (noise(2, 2), noise(2, 2))))

with tf.Graph().as_default(), tf.Session() as sess:
    phased(rnn.PhasedLSTMCell(200, period_init_min=2.0, period_init_max=50.0))
    kept = rnn.LayerNormBasicLSTMCell(2000, layer_norm=False, dropout_keep_prob=0.75)
    _, (memory, _) = kept(noise(2, 4), kept.zero_state(2, tf.float32))
    sess.run(tf.global_variables_initializer())
    period, phase = sess.run([v for v in tf.global_variables() if v.op.name.endswith(("period", "phase"))])
    print("periods", 2 <= period.min() < 4, 25 < period.max() <= 50, ((0 <= phase) & (phase <= period)).all())
    print("a quarter is dropped", 0.2 < (sess.run(memory) == 0).mean() < 0.3)
