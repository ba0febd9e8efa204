"""What the cells share: their sizes, and the gates of an LSTM."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import LayerRNNCell, LSTMStateTuple, RNNCell
from tfcompat.companions.keras import keras


class SizedCell(RNNCell):
    """A cell that settles its sizes when it is made."""

    _state_size: Any
    _output_size: Any

    @property
    def state_size(self) -> Any:
        return self._state_size

    @property
    def output_size(self) -> Any:
        return self._output_size

    def _size_as_lstm(self, num_units: int, num_proj: int | None = None) -> None:
        self._num_units = num_units
        self._num_proj = num_proj
        self._output_size = num_proj or num_units
        self._state_size = LSTMStateTuple(num_units, self._output_size)


class UnitsCell(LayerRNNCell):
    """A cell that makes its variables in `build`, and whose state and output are one size."""

    def __init__(self, num_units: int, **options: Any) -> None:
        super().__init__(**options)
        self._num_units = num_units
        self.input_spec = keras.layers.InputSpec(ndim=2)

    @property
    def state_size(self) -> Any:
        return self._num_units

    @property
    def output_size(self) -> Any:
        return self._num_units


class Wrapper(RNNCell):
    """A cell with the state of the one inside it."""

    def __init__(self, cell: Any, reuse: Any = None) -> None:
        super().__init__(_reuse=reuse)
        self._cell = cell

    @property
    def state_size(self) -> Any:
        return self._cell.state_size

    @property
    def output_size(self) -> Any:
        return self._cell.output_size

    def zero_state(self, batch_size: Any, dtype: Any) -> Any:
        with tf.name_scope(f"{type(self).__name__}ZeroState", values=[batch_size]):
            return self._cell.zero_state(batch_size, dtype)


def lstm_update(
    gates: Sequence[Any],
    memory: Any,
    forget_bias: Any,
    activation: Callable[[Any], Any] = tf.tanh,
    peepholes: Sequence[Any] = (),
    settle: Callable[[Any], Any] = lambda memory: memory,
) -> tuple[Any, Any]:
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


def diagonals(names: str, size: int, dtype: Any) -> list[Any]:
    """A vector of peephole weights for each of the space-separated names."""
    return [tf.get_variable(name, [size], dtype) for name in names.split()]


def clipped(value: Any, limit: Any) -> Any:
    return value if limit is None else tf.clip_by_value(value, -limit, limit)


def blend(gate: Any, kept: Any, other: Any) -> Any:
    return gate * kept + (1 - gate) * other


def initialised_by(initializer: Any) -> Any:
    """The current variable scope, with `initializer` as its default if there is one."""
    return tf.variable_scope(tf.get_variable_scope(), initializer=initializer)
