"""The base classes and helpers of recurrent cells, from the family that `tf.nn.rnn_cell` shows."""

from __future__ import annotations

import sys
from typing import Any

from tfcompat.backend import private
from tfcompat.companions.keras import rnn_cell

implementation = sys.modules[rnn_cell.GRUCell.__module__]
RNNCell = rnn_cell.RNNCell
LSTMStateTuple = rnn_cell.LSTMStateTuple
LayerRNNCell = implementation.LayerRNNCell
assert_like_rnncell: Any = private.assert_like_rnncell
concat_size: Any = private.concat_size
zero_state_tensors: Any = private.zero_state_tensors
