"""LSTMs that rearrange their gates: coupled, grouped, phased, or found by architecture search."""

from __future__ import annotations

import math
from typing import Callable, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import LSTMStateTuple
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.rnn.base import SizedCell, blend, clipped, diagonals, initialised_by
from tfcompat.contrib.rnn.linear import Linear, joined, kept_linear, sharded_matrix, zero_vector
from tfcompat.contrib.rnn.normalised_cells import LayerNormCell
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.types import DType, Initializer, Reuse, Shape, Structure, Tensor, TensorLike, Variable


class CoupledInputForgetGateLSTMCell(LayerNormCell):
    """An LSTM with an input gate of `1 - forget`. Like 1.13.1, it ignores `initializer`."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        initializer: Initializer | None = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        num_unit_shards: int = 1,
        num_proj_shards: int = 1,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Callable[[Tensor], Tensor] = tf.tanh,
        reuse: Reuse = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._size_as_lstm(num_units, num_proj)
        if not state_is_tuple:
            self._state_size = sum(self._state_size)

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        units, dtype = self._num_units, inputs.dtype
        memory, output = state if self._state_is_tuple else (state[:, :units], state[:, units:])
        shape = [depth(inputs.shape) + self._output_size, 3 * units]
        kernel = sharded_matrix("W", shape, dtype, self._num_unit_shards)
        bias = zero_vector("B", 3 * units, dtype)
        logits = tf.matmul(joined([inputs, output]), kernel)
        candidate, forget, emit = self._gates(
            logits if self._layer_norm else logits + bias, ("transform", "forget", "output")
        )
        if self._use_peepholes:
            to_forget, to_emit = diagonals("W_F_diag W_O_diag", units, dtype)
            forget += to_forget * memory
        memory = blend(tf.sigmoid(forget + self._forget_bias), memory, self._activation(candidate))
        memory = self._maybe_norm(memory, "state")
        if self._use_peepholes:
            emit += to_emit * memory
        output = tf.sigmoid(emit) * self._activation(memory)
        if self._num_proj is not None:
            kernel = sharded_matrix("W_P", [units, self._num_proj], dtype, self._num_proj_shards)
            output = clipped(tf.matmul(output, kernel), self._proj_clip)
        state = LSTMStateTuple(memory, output)
        return output, state if self._state_is_tuple else joined(state)


class NASCell(SizedCell):
    """The cell that Zoph and Le's architecture search found."""

    def __init__(
        self,
        num_units: int,
        num_proj: int | None = None,
        use_biases: bool = False,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._size_as_lstm(num_units, num_proj)
        self._use_biases = use_biases

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        width, dtype = 8 * self._num_units, inputs.dtype
        recurrent = tf.get_variable("recurrent_kernel", [self._output_size, width], dtype)
        kernel = tf.get_variable("kernel", [depth(inputs.shape), width], dtype)
        old, new = tf.matmul(output, recurrent), tf.matmul(inputs, kernel)
        if self._use_biases:
            old += zero_vector("bias", width, dtype)
        # The cell is a binary tree over eight leaves. Only the fourth is a product.
        sigmoid, relu, tanh = tf.sigmoid, tf.nn.relu, tf.tanh
        squashes = sigmoid, relu, sigmoid, relu, tanh, sigmoid, tanh, sigmoid
        leaves = zip(squashes, tf.split(new, 8, 1), tf.split(old, 8, 1))
        a, b, c, d, e, f, g, h = (
            squash(x * y if index == 3 else x + y) for index, (squash, x, y) in enumerate(leaves)
        )
        memory = tanh(tanh(a * b) + memory) * tanh(c + d)
        output = tanh(memory * tanh(tanh(e * f) + sigmoid(g + h)))
        if self._num_proj is not None:
            shape = [self._num_units, self._num_proj]
            output = tf.matmul(output, tf.get_variable("projection_weights", shape, dtype))
        return output, LSTMStateTuple(memory, output)


class GLSTMCell(SizedCell):
    """An LSTM whose inputs and units fall into groups, each with a kernel of its own."""

    def __init__(
        self,
        num_units: int,
        initializer: Initializer | None = None,
        num_proj: int | None = None,
        number_of_groups: int = 1,
        forget_bias: float = 1.0,
        activation: Callable[[Tensor], Tensor] = tf.tanh,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._size_as_lstm(num_units, num_proj)
        self._check_divides("num_units", num_units)
        self._check_divides("num_proj", self._output_size)
        self._linear1: list[Linear] = []
        self._linear2 = None

    def _check_divides(self, name: str, size: int) -> None:
        if size % self._number_of_groups:
            raise ValueError(f"{name} ({size}) does not divide by {self._number_of_groups} groups.")

    def _group_gates(self, index: int, parts: Sequence[Tensor]) -> list[Tensor]:
        if index == len(self._linear1):
            width = 4 * self._num_units // self._number_of_groups
            with tf.variable_scope(f"group{index}"):
                self._linear1.append(Linear(parts, width, False))
        return tf.split(self._linear1[index](parts), 4, 1)

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        self._check_divides("The input size", depth(inputs.shape))
        groups = zip(*(tf.split(each, self._number_of_groups, 1) for each in (inputs, output)))
        with initialised_by(self._initializer):
            by_gate = zip(*[self._group_gates(*group) for group in enumerate(groups)])
            admit, candidate, forget, emit = (
                joined(parts) + zero_vector(f"bias_{gate}", self._num_units, inputs.dtype)
                for gate, parts in zip("ijfo", by_gate)
            )
        kept = tf.sigmoid(forget + self._forget_bias) * memory
        memory = kept + tf.sigmoid(admit) * tf.tanh(candidate)
        output = tf.sigmoid(emit) * self._activation(memory)
        if self._num_proj is not None:
            with tf.variable_scope("projection"):
                output = kept_linear(self, "_linear2", output, self._num_proj, bias=False)
        return output, LSTMStateTuple(memory, output)


def _log_uniform_initializer(
    minval: float, maxval: float, seed: int | None = None, dtype: DType = tf.float32
) -> Initializer:
    """Draws values whose logarithms are uniform."""

    def initialise(shape: Shape, dtype: DType = dtype, partition_info: object = None) -> Tensor:
        return tf.exp(tf.random_uniform(shape, math.log(minval), math.log(maxval), dtype, seed))

    return initialise


class PhasedLSTMCell(SizedCell):
    """An LSTM over `(time, features)`, each of whose units updates for part of its own period."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        leak: TensorLike = 0.001,
        ratio_on: float = 0.1,
        trainable_ratio_on: bool = True,
        period_init_min: float = 1.0,
        period_init_max: float = 1000.0,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._size_as_lstm(num_units)
        self._linear1 = self._linear2 = self._linear3 = None

    def _get_cycle_ratio(self, time: Tensor, phase: Tensor, period: Tensor) -> Tensor:
        """How far through its period each unit is, computed at the precision of `time`."""
        elapsed, period = time - tf.cast(phase, time.dtype), tf.cast(period, time.dtype)
        # The whole periods that have passed count as a constant.
        remainder = elapsed + tf.stop_gradient(elapsed % period - elapsed)
        return tf.cast(remainder / period, tf.float32)

    def _openness(self, time: Tensor) -> Tensor:
        def variable(name: str, initializer: Initializer, trainable: bool = True) -> Variable:
            shape = [self._num_units]
            return tf.get_variable(name, shape, initializer=initializer, trainable=trainable)

        def within_period(shape: Shape, dtype: DType, partition_info: object = None) -> Tensor:
            start = period if tf.executing_eagerly() else period.initial_value
            return tf.random_uniform(shape, dtype=dtype) * start

        periods = _log_uniform_initializer(self._period_init_min, self._period_init_max)
        period = variable("period", periods)
        phase = variable("phase", within_period)
        on = variable("ratio_on", tf.constant_initializer(self._ratio_on), self._trainable_ratio_on)
        progress = self._get_cycle_ratio(time, phase, period)
        rising = 2 * progress / on
        triangle = tf.where(progress < 0.5 * on, rising, 2 - rising)
        return tf.where(progress < on, triangle, self._leak * progress)

    def call(self, inputs: tuple[Tensor, Tensor], state: Structure) -> tuple[Tensor, Structure]:
        (time, features), (old_memory, old_output) = inputs, state
        units = self._num_units

        def project(scope: str, attribute: str, width: int, peeped: Tensor | None = None) -> Tensor:
            extra = [peeped] if self._use_peepholes and peeped is not None else []
            with tf.variable_scope(scope):
                return kept_linear(self, attribute, [features, old_output, *extra], width)

        gates = tf.sigmoid(project("mask_gates", "_linear1", 2 * units, old_memory))
        admit, keep = tf.split(gates, 2, 1)
        memory = keep * old_memory + admit * tf.tanh(project("new_input", "_linear2", units))
        output = tf.sigmoid(project("output_gate", "_linear3", units, memory)) * tf.tanh(memory)
        openness = self._openness(time)
        output = blend(openness, output, old_output)
        return output, LSTMStateTuple(blend(openness, memory, old_memory), output)
