"""Bad calls of tf.contrib.rnn, and the class of the error that each raises."""
import tensorflow as tf

rnn, cudnn = tf.contrib.rnn, tf.contrib.cudnn_rnn


# Each line is both a call and its label.
CALLS = r"""
rnn.LSTMBlockFusedCell(2)(tf.ones([2, 2, 2]))
rnn.GRUBlockCell()
rnn.GRUBlockCell(2, cell_size=2)
rnn.ConvLSTMCell(2, [4, 1], 1, [2, 2])
rnn.GridLSTMCell(2)
rnn.GridLSTMCell(2, feature_size=2, frequency_skip=1, num_frequency_blocks=[9])(tf.ones([1, 4]), None)
rnn.IntersectionRNNCell(2)(tf.ones([1, 3]), tf.ones([1, 2]))
rnn.CoupledInputForgetGateLSTMCell(2, num_unit_shards=9)(tf.ones([1, 2]), [tf.ones([1, 2])] * 2)
rnn.Conv1DLSTMCell(input_shape=[4, 1], output_channels=1, kernel_shape=[2])(tf.ones([1, 4]), [tf.ones([1, 4])] * 2)
rnn.InputProjectionWrapper(rnn.GRUCell(2), 2)([], tf.ones([1, 2]))
rnn.GLSTMCell(3, number_of_groups=2)
rnn.UGRNNCell(2)(tf.placeholder(tf.float32, [1, None]), tf.ones([1, 2]))
rnn.stack_bidirectional_rnn([], [], [tf.ones([1, 2])])
rnn.stack_bidirectional_dynamic_rnn([rnn.GRUCell(2)], [rnn.GRUCell(2)] * 2, tf.ones([1, 2, 2]))
rnn.EmbeddingWrapper(rnn.GRUCell(2), 0, 2)
rnn.OutputProjectionWrapper(rnn.GRUCell(2), 0)
rnn.AttentionCellWrapper(rnn.LSTMCell(2), 2, state_is_tuple=False)
rnn.AttentionCellWrapper(rnn.GRUCell(2), 0)
cudnn.CudnnGRU(1, 2, direction="up")
cudnn.CudnnGRU(1, 2, dtype=tf.int32)
cudnn.CudnnGRU(1, 2).input_size
cudnn.CudnnGRU(1, 2).canonical_weight_shapes
cudnn.CudnnGRU(1, 2)(tf.ones([1, 1, 2]), [tf.ones([1, 1, 2])])
cudnn.CudnnLSTM(1, 2)(tf.ones([1, 1, 2]), (tf.ones([1, 1, 2]),))
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
