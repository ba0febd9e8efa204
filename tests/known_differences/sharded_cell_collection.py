"""A sharded cell adds nothing to CONCATENATED_VARIABLES."""
import tensorflow as tf

cell = tf.contrib.rnn.CoupledInputForgetGateLSTMCell(2, num_unit_shards=2)
cell(tf.ones([1, 2]), cell.zero_state(1, tf.float32))
print(len(tf.get_collection(tf.GraphKeys.CONCATENATED_VARIABLES)))
