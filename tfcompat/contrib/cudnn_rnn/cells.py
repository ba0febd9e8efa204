"""Ordinary cells with cuDNN's arithmetic, and the variable names of its checkpoints."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.companions.keras import rnn_cell
from tfcompat.contrib.rnn.base import blend
from tfcompat.contrib.rnn.block_cells import LSTMBlockCell
from tfcompat.contrib.rnn.linear import joined
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.types import Initializer, Reuse, Shape, Structure, Tensor, Variable


class CudnnCompatibleLSTMCell(LSTMBlockCell):
    """An LSTM with no forget bias."""

    def __init__(self, num_units: int, reuse: Reuse = None) -> None:
        super().__init__(num_units, forget_bias=0, reuse=reuse, name="cudnn_compatible_lstm_cell")


class CudnnCompatibleGRUCell(rnn_cell.GRUCell):
    """A GRU that applies its reset gate after projecting the state."""

    def __init__(
        self, num_units: int, reuse: Reuse = None, kernel_initializer: Initializer | None = None
    ) -> None:
        super().__init__(num_units, reuse=reuse, kernel_initializer=kernel_initializer)

    def build(self, inputs_shape: Shape) -> None:
        width, units = depth(inputs_shape), self._num_units

        def kernel(name: str, *shape: int) -> Variable:
            return self.add_weight(f"{name}/kernel", shape, initializer=self._kernel_initializer)

        def bias(name: str, size: int, start: float = 0.0) -> Variable:
            initializer = self._bias_initializer or tf.constant_initializer(start)
            return self.add_weight(f"{name}/bias", [size], initializer=initializer)

        self._gate_kernel = kernel("gates", width + units, 2 * units)
        self._gate_bias = bias("gates", 2 * units, 1.0)
        self._candidate_input_kernel = kernel("candidate/input_projection", width, units)
        self._candidate_hidden_kernel = kernel("candidate/hidden_projection", units, units)
        self._candidate_input_bias = bias("candidate/input_projection", units)
        self._candidate_hidden_bias = bias("candidate/hidden_projection", units)
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        affine = tf.nn.xw_plus_b
        gates = affine(joined([inputs, state]), self._gate_kernel, self._gate_bias)
        reset, keep = tf.split(tf.sigmoid(gates), 2, 1)
        new = affine(inputs, self._candidate_input_kernel, self._candidate_input_bias)
        old = affine(state, self._candidate_hidden_kernel, self._candidate_hidden_bias)
        state = blend(keep, state, self._activation(new + reset * old))
        return state, state
