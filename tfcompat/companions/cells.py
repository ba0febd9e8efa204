"""The base classes and helpers of recurrent cells, from the family that `tf.nn.rnn_cell` shows."""

from __future__ import annotations

import sys

from tfcompat.backend import private
from tfcompat.companions.keras import rnn_cell

implementation = sys.modules[rnn_cell.GRUCell.__module__]
RNNCell = rnn_cell.RNNCell
LSTMStateTuple = rnn_cell.LSTMStateTuple
LayerRNNCell = implementation.LayerRNNCell
assert_like_rnncell = private("ops.rnn_cell_impl:assert_like_rnncell")
concat_size = private("ops.rnn_cell_impl:_concat")
zero_state_tensors = private("ops.rnn_cell_impl:_zero_state_tensors")
