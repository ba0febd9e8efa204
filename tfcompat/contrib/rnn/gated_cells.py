"""Cells with a single state, and fewer gates than a GRU."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.companions.keras import keras
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.rnn.base import SizedCell, UnitsCell, blend, initialised_by
from tfcompat.contrib.rnn.linear import joined, kept_linear
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.types import DType, Initializer, Reuse, Shape, Structure, Tensor, TensorFn, Variable


class UGRNNCell(SizedCell):
    """A plain RNN with an update gate."""

    def __init__(
        self,
        num_units: int,
        initializer: Initializer | None = None,
        forget_bias: float = 1.0,
        activation: TensorFn = tf.tanh,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._num_units = self._state_size = self._output_size = num_units
        self._linear = None

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        with initialised_by(self._initializer):
            logits = kept_linear(self, "_linear", [inputs, state], 2 * self._num_units)
        keep, candidate = tf.split(logits, 2, 1)
        state = blend(tf.sigmoid(keep + self._forget_bias), state, self._activation(candidate))
        return state, state


class IntersectionRNNCell(SizedCell):
    """Gates both its state and its input. A first layer of another width needs `num_in_proj`."""

    def __init__(
        self,
        num_units: int,
        num_in_proj: int | None = None,
        initializer: Initializer | None = None,
        forget_bias: float = 1.0,
        y_activation: TensorFn = tf.nn.relu,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._num_units = self._state_size = self._output_size = num_units
        self._num_input_proj = num_in_proj
        self._linear1 = self._linear2 = None

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        units = self._num_units
        with initialised_by(self._initializer):
            if depth(inputs.shape) != units:
                if not self._num_input_proj:
                    raise ValueError(f"Inputs that are not {units} wide need num_in_proj={units}.")
                with tf.variable_scope("in_projection"):
                    inputs = kept_linear(self, "_linear1", inputs, units)
            logits = kept_linear(self, "_linear2", [inputs, state], 4 * units)
        keep_state, new_state, keep_input, new_input = tf.split(logits, 4, 1)
        keep_state, keep_input = (
            tf.sigmoid(gate + self._forget_bias) for gate in (keep_state, keep_input)
        )
        output = blend(keep_input, inputs, self._y_activation(new_input))
        return output, blend(keep_state, state, tf.tanh(new_state))


class SRUCell(UnitsCell):
    """The simple recurrent unit, whose gates depend on the input alone."""

    def __init__(
        self,
        num_units: int,
        activation: TensorFn | None = None,
        reuse: Reuse = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_units, _reuse=reuse, name=name)
        self._activation = activation or tf.tanh

    def build(self, inputs_shape: Shape) -> None:
        units = self._num_units
        self._kernel = self.add_weight("kernel", [depth(inputs_shape), 4 * units])
        self._bias = self.add_weight("bias", [2 * units], initializer=tf.zeros_initializer())
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        units = self._num_units
        logits = tf.matmul(inputs, self._kernel)
        candidate, gates, shortcut = tf.split(logits, [units, 2 * units, units], 1)
        keep, emit = tf.split(tf.sigmoid(gates + self._bias), 2, 1)
        state = blend(keep, state, candidate)
        return blend(emit, self._activation(state), shortcut), state


class _KerasStyleCell(UnitsCell):
    """Takes its activation and initialisers by name."""

    def __init__(
        self,
        units: int,
        activation: str | TensorFn = "tanh",
        kernel_initializer: Initializer = "glorot_uniform",
        bias_initializer: Initializer = "ones",
        name: str | None = None,
        dtype: DType | None = None,
        **kwargs: object,
    ) -> None:
        super().__init__(units, name=name, dtype=dtype, **kwargs)
        self.units = units
        self.activation = keras.activations.get(activation)
        self.kernel_initializer = keras.initializers.get(kernel_initializer)
        self.bias_initializer = keras.initializers.get(bias_initializer)

    def _add_kernel(self, name: str, rows: int, blocks: int) -> Variable:
        shape = [rows, blocks * self.units]
        return self.add_weight(name, shape, initializer=self.kernel_initializer)

    def _add_bias(self, blocks: int) -> Variable:
        return self.add_weight("bias", [blocks * self.units], initializer=self.bias_initializer)


class MinimalRNNCell(_KerasStyleCell):
    """Encodes its input, and mixes that with its state through one gate."""

    def build(self, inputs_shape: Shape) -> None:
        self.kernel = self._add_kernel("kernel", depth(inputs_shape) + 2 * self.units, 1)
        self.bias = self._add_bias(1)
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        encoder, gate = tf.split(self.kernel, [depth(inputs.shape), 2 * self.units])
        encoded = self.activation(tf.matmul(inputs, encoder))
        keep = tf.sigmoid(tf.matmul(joined([encoded, state]), gate) + self.bias)
        state = blend(keep, state, encoded)
        return state, state


class CFNCell(_KerasStyleCell):
    """The chaos-free network."""

    def build(self, inputs_shape: Shape) -> None:
        self.kernel = self._add_kernel("kernel", depth(inputs_shape), 3)
        self.recurrent_kernel = self._add_kernel("recurrent_kernel", self.units, 2)
        self.bias = self._add_bias(2)
        self.built = True

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        gates, encoded = tf.split(tf.matmul(inputs, self.kernel), [2 * self.units, self.units], 1)
        gates += tf.matmul(state, self.recurrent_kernel) + self.bias
        keep, refuse = tf.split(tf.sigmoid(gates), 2, 1)
        state = keep * self.activation(state) + (1 - refuse) * self.activation(encoded)
        return state, state
