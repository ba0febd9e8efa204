"""Cells in which each unit sees only its own previous output."""

from __future__ import annotations

from typing import Callable

from tfcompat.backend import tf
from tfcompat.companions.cells import LSTMStateTuple
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.rnn.base import UnitsCell, blend, lstm_update
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.types import DType, Initializer, Reuse, Shape, Sizes, Structure, Tensor, Variable


class _IndependentCell(UnitsCell):
    def __init__(
        self,
        num_units: int,
        activation: Callable[[Tensor], Tensor] | None = None,
        reuse: Reuse = None,
        kernel_initializer: Initializer | None = None,
        bias_initializer: Initializer | None = None,
        name: str | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(num_units, _reuse=reuse, name=name, dtype=dtype)
        keep_arguments(locals())
        self._activation = activation or tf.tanh

    def _add_gates(
        self, shape: Shape, count: int, names: str = "kernel_w kernel_u bias", start: float = 0.0
    ) -> list[Variable]:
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


def _gates(
    count: int, inputs: Tensor, state: Structure, kernel: Tensor, own: Tensor, bias: Tensor
) -> list[Tensor]:
    return tf.split(tf.matmul(inputs, kernel) + tf.tile(state, [1, count]) * own + bias, count, 1)


class IndRNNCell(_IndependentCell):
    """A plain RNN with independent units."""

    def __init__(
        self,
        num_units: int,
        activation: Callable[[Tensor], Tensor] | None = None,
        reuse: Reuse = None,
        name: str | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(num_units, activation, reuse, name=name, dtype=dtype)

    def build(self, inputs_shape: Shape) -> None:
        self._kernel_w, self._kernel_u, self._bias = self._add_gates(inputs_shape, 1)
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        [logits] = _gates(1, inputs, state, self._kernel_w, self._kernel_u, self._bias)
        output = self._activation(logits)
        return output, output


class IndyGRUCell(_IndependentCell):
    """A GRU with independent units."""

    def build(self, inputs_shape: Shape) -> None:
        self._gate_kernel_w, self._gate_kernel_u, self._gate_bias = self._add_gates(
            inputs_shape, 2, "gates/kernel_w gates/kernel_u gates/bias", start=1.0
        )
        self._candidate_kernel_w, self._candidate_kernel_u, self._candidate_bias = self._add_gates(
            inputs_shape, 1, "candidate/kernel candidate/kernel_u candidate/bias"
        )
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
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
        activation: Callable[[Tensor], Tensor] | None = None,
        reuse: Reuse = None,
        kernel_initializer: Initializer | None = None,
        bias_initializer: Initializer | None = None,
        name: str | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(
            num_units, activation, reuse, kernel_initializer, bias_initializer, name, dtype
        )
        self._forget_bias = forget_bias

    @property
    def state_size(self) -> Sizes:
        return LSTMStateTuple(self._num_units, self._num_units)

    def build(self, inputs_shape: Shape) -> None:
        self._kernel_w, self._kernel_u, self._bias = self._add_gates(inputs_shape, 4)
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        gates = _gates(4, inputs, output, self._kernel_w, self._kernel_u, self._bias)
        memory, output = lstm_update(gates, memory, self._forget_bias, self._activation)
        return output, LSTMStateTuple(memory, output)
