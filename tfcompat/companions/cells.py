"""The base classes and helpers of recurrent cells, from the family that `tf.nn.rnn_cell` shows."""

from __future__ import annotations

import sys

from tfcompat.backend import private
from tfcompat.companions.keras import rnn_cell
from tfcompat.core.patching import Function

implementation = sys.modules[rnn_cell.GRUCell.__module__]
RNNCell = rnn_cell.RNNCell
LSTMStateTuple = rnn_cell.LSTMStateTuple
LayerRNNCell = implementation.LayerRNNCell
assert_like_rnncell: Function = private.assert_like_rnncell
concat_size: Function = private.concat_size
zero_state_tensors: Function = private.zero_state_tensors
