"""What the cells share: their sizes, and the gates of an LSTM."""

from __future__ import annotations

from typing import Callable, ContextManager, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import LayerRNNCell, LSTMStateTuple, RNNCell
from tfcompat.companions.keras import keras
from tfcompat.contrib.attributes import field
from tfcompat.types import Cell, DType, Initializer, Reuse, Structure, Tensor, TensorLike, Variable


class SizedCell(RNNCell):
    """A cell whose constructor sets `_state_size` and `_output_size`."""

    state_size = field("state_size")
    output_size = field("output_size")

    def _size_as_lstm(self, num_units: int, num_proj: int | None = None) -> None:
        self._num_units = num_units
        self._num_proj = num_proj
        self._output_size = num_proj or num_units
        self._state_size = LSTMStateTuple(num_units, self._output_size)


class UnitsCell(LayerRNNCell):
    """A cell that makes its variables in `build`, and whose state and output are one size."""

    def __init__(self, num_units: int, **options: object) -> None:
        super().__init__(**options)
        self._num_units = num_units
        self.input_spec = keras.layers.InputSpec(ndim=2)

    state_size = field("num_units")
    output_size = field("num_units")


class Wrapper(RNNCell):
    """A cell with the state of the one inside it."""

    def __init__(self, cell: Cell, reuse: Reuse = None) -> None:
        super().__init__(_reuse=reuse)
        self._cell = cell

    state_size = field("cell.state_size")
    output_size = field("cell.output_size")

    def zero_state(self, batch_size: TensorLike, dtype: DType) -> Structure:
        with tf.name_scope(f"{type(self).__name__}ZeroState", values=[batch_size]):
            return self._cell.zero_state(batch_size, dtype)


def lstm_update(
    gates: Sequence[Tensor],
    memory: Tensor,
    forget_bias: float,
    activation: Callable[[Tensor], Tensor] = tf.tanh,
    peepholes: Sequence[Tensor] = (),
    settle: Callable[[Tensor], Tensor] = lambda memory: memory,
) -> tuple[Tensor, Tensor]:
    """An LSTM's next memory and output.

    `gates` are the logits for input, candidate, forget and output, and `peepholes` the weights for
    forget, input and output. `settle` clips or normalises the new memory.
    """
    admit, candidate, forget, emit = gates
    if peepholes:
        forget, admit = forget + peepholes[0] * memory, admit + peepholes[1] * memory
    kept = tf.sigmoid(forget + forget_bias) * memory
    memory = settle(kept + tf.sigmoid(admit) * activation(candidate))
    if peepholes:
        emit += peepholes[2] * memory
    return memory, tf.sigmoid(emit) * activation(memory)


def diagonals(names: str, size: int, dtype: DType) -> list[Variable]:
    """A vector of peephole weights for each of the space-separated names."""
    return [tf.get_variable(name, [size], dtype) for name in names.split()]


def clipped(value: Tensor, limit: float | None) -> Tensor:
    return value if limit is None else tf.clip_by_value(value, -limit, limit)


def blend(gate: Tensor, kept: Tensor, other: Tensor) -> Tensor:
    return gate * kept + (1 - gate) * other


def initialised_by(initializer: Initializer) -> ContextManager[tf.VariableScope]:
    """The current variable scope, with `initializer` as its default if there is one."""
    return tf.variable_scope(tf.get_variable_scope(), initializer=initializer)
