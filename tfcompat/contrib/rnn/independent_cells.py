"""Cells in which each unit sees only its own previous output."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.companions.cells import LSTMStateTuple
from tfcompat.contrib.rnn.base import UnitsCell, blend, lstm_update
from tfcompat.contrib.rnn.shapes import depth


class _IndependentCell(UnitsCell):
    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(num_units, _reuse=reuse, name=name, dtype=dtype)
        self._activation = activation or tf.tanh
        self._kernel_initializer = kernel_initializer
        self._bias_initializer = bias_initializer

    def _add_gates(
        self, shape: Any, count: int, names: str = "kernel_w kernel_u bias", start: float = 0.0
    ) -> list[Any]:
        """The input kernel, recurrent weights and bias for `count` gates."""
        width, bias = count * self._num_units, self._bias_initializer
        kinds = [
            ([depth(shape), width], self._kernel_initializer),
            ([1, width], tf.random_uniform_initializer(-1, 1)),
            ([width], tf.constant_initializer(start) if bias is None else bias),
        ]
        return [
            self.add_weight(name, size, initializer=initializer)
            for name, (size, initializer) in zip(names.split(), kinds)
        ]


def _gates(count: int, inputs: Any, state: Any, kernel: Any, own: Any, bias: Any) -> list[Any]:
    return tf.split(tf.matmul(inputs, kernel) + tf.tile(state, [1, count]) * own + bias, count, 1)


class IndRNNCell(_IndependentCell):
    """A plain RNN with independent units."""

    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(num_units, activation, reuse, name=name, dtype=dtype)

    def build(self, inputs_shape: Any) -> None:
        self._kernel_w, self._kernel_u, self._bias = self._add_gates(inputs_shape, 1)
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple[Any, Any]:
        [logits] = _gates(1, inputs, state, self._kernel_w, self._kernel_u, self._bias)
        output = self._activation(logits)
        return output, output


class IndyGRUCell(_IndependentCell):
    """A GRU with independent units."""

    def build(self, inputs_shape: Any) -> None:
        self._gate_kernel_w, self._gate_kernel_u, self._gate_bias = self._add_gates(
            inputs_shape, 2, "gates/kernel_w gates/kernel_u gates/bias", start=1.0
        )
        self._candidate_kernel_w, self._candidate_kernel_u, self._candidate_bias = self._add_gates(
            inputs_shape, 1, "candidate/kernel candidate/kernel_u candidate/bias"
        )
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple[Any, Any]:
        weights = self._gate_kernel_w, self._gate_kernel_u, self._gate_bias
        reset, keep = map(tf.sigmoid, _gates(2, inputs, state, *weights))
        weights = self._candidate_kernel_w, self._candidate_kernel_u, self._candidate_bias
        [candidate] = _gates(1, inputs, reset * state, *weights)
        state = blend(keep, state, self._activation(candidate))
        return state, state


class IndyLSTMCell(_IndependentCell):
    """An LSTM with independent units."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        activation: Any = None,
        reuse: Any = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(
            num_units, activation, reuse, kernel_initializer, bias_initializer, name, dtype
        )
        self._forget_bias = forget_bias

    @property
    def state_size(self) -> Any:
        return LSTMStateTuple(self._num_units, self._num_units)

    def build(self, inputs_shape: Any) -> None:
        self._kernel_w, self._kernel_u, self._bias = self._add_gates(inputs_shape, 4)
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple[Any, Any]:
        memory, output = state
        gates = _gates(4, inputs, output, self._kernel_w, self._kernel_u, self._bias)
        memory, output = lstm_update(gates, memory, self._forget_bias, self._activation)
        return output, LSTMStateTuple(memory, output)
