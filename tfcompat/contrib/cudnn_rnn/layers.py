"""Stacks of recurrent layers over `[time, batch, depth]`, with one variable: `opaque_kernel`."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.companions.keras import keras, layers
from tfcompat.contrib.attributes import field, keep_arguments
from tfcompat.contrib.cudnn_rnn import formats
from tfcompat.contrib.rnn.base import blend, lstm_update
from tfcompat.contrib.rnn.shapes import depth, size
from tfcompat.types import DType, Initializer, Shape, Structure, Tensor, TensorLike


class CudnnRNN(layers.Layer):
    """Its state is a tuple of `[layers * directions, batch, units]` tensors, the output first."""

    _rnn_mode: str
    _saveable_cls: type[formats.CudnnOpaqueParamsSaveable]
    _state_count = 1

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_mode: str = formats.CUDNN_INPUT_LINEAR_MODE,
        direction: str = formats.CUDNN_RNN_UNIDIRECTION,
        dropout: float = 0.0,
        seed: int | None = None,
        dtype: DType = tf.float32,
        kernel_initializer: Initializer | None = None,
        bias_initializer: Initializer | None = None,
        name: str | None = None,
    ) -> None:
        formats.check_direction(direction)
        formats.check_input_mode(input_mode)
        if dtype not in (tf.float16, tf.float32, tf.float64):
            raise ValueError(f"`dtype` must be float16, float32 or float64, not {dtype}.")
        super().__init__(dtype=dtype, name=name)
        keep_arguments(locals())
        self._kernel_initializer = kernel_initializer or tf.glorot_uniform_initializer(seed)
        self._bias_initializer = bias_initializer or tf.zeros_initializer()
        self._input_size: int | None = None
        self._saveable: formats.CudnnOpaqueParamsSaveable | None = None

    num_layers = field("num_layers")
    num_units = field("num_units")
    input_mode = field("input_mode")
    direction = field("direction")
    rnn_mode = field("rnn_mode")
    saveable = field("saveable")

    @property
    def num_dirs(self) -> int:
        return 1 if self._direction == formats.CUDNN_RNN_UNIDIRECTION else 2

    @property
    def input_size(self) -> int:
        if self._input_size is None:
            raise ValueError("The input size is unknown until the layer is built.")
        return self._input_size

    @property
    def canonical_weight_shapes(self) -> list[tuple[int, int]]:
        if self._input_size is None:
            raise RuntimeError("The shapes of the weights are unknown until the layer is built.")
        return self._converter(self._input_size).matrix_shapes()

    @property
    def canonical_bias_shapes(self) -> list[list[int]]:
        # Each matrix has a bias, whatever the size of the input.
        return [[self._num_units] for _ in self._converter(0).matrix_shapes()]

    def state_shape(self, batch_size: TensorLike) -> tuple[list[TensorLike], ...]:
        passes = self._num_layers * self.num_dirs
        return tuple([passes, batch_size, self._num_units] for _ in range(self._state_count))

    def _layout(self, input_size: int) -> tuple[int, int, int, str, str]:
        return self._num_layers, self._num_units, input_size, self._input_mode, self._direction

    def _converter(self, input_size: int) -> formats.CudnnParamsFormatConverter:
        return self._saveable_cls._format_converter_cls(*self._layout(input_size))

    def build(self, input_shape: Shape) -> None:
        if self._input_size is not None:
            return
        self._input_size = depth(input_shape, 3)
        self.input_spec = keras.layers.InputSpec(ndim=3, axes={-1: self._input_size})
        matrices, biases = self.canonical_weight_shapes, self.canonical_bias_shapes

        def initialise(shape: Shape, dtype: DType, partition_info: object = None) -> Tensor:
            parts = [self._kernel_initializer(each, dtype=dtype) for each in matrices]
            parts += [self._bias_initializer(each, dtype=dtype) for each in biases]
            return tf.concat([tf.reshape(part, [-1]) for part in parts], 0)

        self._set_scope(None)
        total = sum(rows * (columns + 1) for rows, columns in matrices)
        with tf.variable_scope(self._scope, auxiliary_name_scope=False) as scope:
            scope.set_partitioner(None)
            self.kernel = tf.get_variable("opaque_kernel", [total], self.dtype, initialise)
        # `add_weight` would let an outer scope's partitioner split the vector.
        if not any(each is self.kernel for each in self._trainable_weights):
            self._trainable_weights.append(self.kernel)
        if not tf.executing_eagerly():
            self._saveable = self._shared_saveable()
        self.built = True

    def _shared_saveable(self) -> formats.CudnnOpaqueParamsSaveable:
        """The variable's saveable, which layers that reuse the variable share."""
        name = f"{self.kernel.op.name}_saveable"
        for each in tf.get_collection(tf.GraphKeys.SAVEABLE_OBJECTS):
            if getattr(each, "name", None) == name:
                return each
        with tf.init_scope():
            layout = self._layout(self.input_size)
            saveable = self._saveable_cls(self.kernel, *layout, self._scope, name)
        tf.add_to_collection(tf.GraphKeys.SAVEABLE_OBJECTS, saveable)
        return saveable

    def call(
        self, inputs: Tensor, initial_state: Structure | None = None, training: bool = True
    ) -> tuple[Tensor, Structure]:
        steps = tf.convert_to_tensor(inputs, self.dtype)
        if initial_state is None:
            initial_state = tuple(tf.zeros(x, self.dtype) for x in self.state_shape(size(steps, 1)))
        if not isinstance(initial_state, tuple):
            raise TypeError(f"`initial_state` must be a tuple, not {type(initial_state).__name__}.")
        if len(initial_state) != self._state_count:
            raise ValueError(f"`initial_state` must hold {self._state_count} tensors.")
        starts = [tf.convert_to_tensor(part, self.dtype) for part in initial_state]
        passes, finals = self._converter(self.input_size).passes(self.kernel), []
        for first in range(0, len(passes), self.num_dirs):
            if first and self._dropout and training:
                seed = None if self._seed is None else self._seed + first
                steps = tf.nn.dropout(steps, rate=self._dropout, seed=seed)
            sides = []
            for index in range(first, first + self.num_dirs):
                start = [part[index] for part in starts]
                outputs, final = self._run(passes[index], steps, start, backwards=index > first)
                sides.append(outputs)
                finals.append(final)
            steps = tf.concat(sides, 2)
        return steps, tuple(tf.stack(parts) for parts in zip(*finals))

    def _run(
        self, weights: formats.Pass, steps: Tensor, start: list[Tensor], backwards: bool
    ) -> tuple[Tensor, list[Tensor]]:
        """One pass's outputs and final state. All its inputs are projected in one product."""
        shape = tf.TensorShape([steps.shape[1], self._num_units])
        start = [tf.ensure_shape(part, shape) for part in start]

        def advance(state: list[Tensor], new: Tensor) -> list[Tensor]:
            old = tf.nn.xw_plus_b(state[0], weights.state_kernel, weights.state_bias)
            return self._step(new, old, state)

        projected = tf.tensordot(steps, weights.input_kernel, 1) + weights.input_bias
        states = tf.scan(advance, projected, start, reverse=backwards)
        return states[0], [part[0 if backwards else -1] for part in states]

    def _step(self, new: Tensor, old: Tensor, state: list[Tensor]) -> list[Tensor]:
        """The next state, from the projections of the input and of the last output."""
        raise NotImplementedError


class CudnnLSTM(CudnnRNN):
    """LSTM layers, whose state is `(h, c)`."""

    _rnn_mode = formats.CUDNN_LSTM
    _saveable_cls = formats.CudnnLSTMSaveable
    _state_count = 2

    def _step(self, new: Tensor, old: Tensor, state: list[Tensor]) -> list[Tensor]:
        admit, forget, candidate, emit = tf.split(new + old, 4, 1)
        memory, output = lstm_update([admit, candidate, forget, emit], state[1], 0.0)
        return [output, memory]


class CudnnGRU(CudnnRNN):
    """GRU layers."""

    _rnn_mode = formats.CUDNN_GRU
    _saveable_cls = formats.CudnnGRUSaveable

    def _step(self, new: Tensor, old: Tensor, state: list[Tensor]) -> list[Tensor]:
        new, old = tf.split(new, 3, 1), tf.split(old, 3, 1)
        reset, keep = tf.sigmoid(new[0] + old[0]), tf.sigmoid(new[1] + old[1])
        return [blend(keep, state[0], tf.tanh(new[2] + reset * old[2]))]


class CudnnRNNTanh(CudnnRNN):
    """Plain recurrent layers with `tanh`."""

    _rnn_mode = formats.CUDNN_RNN_TANH
    _saveable_cls = formats.CudnnRNNTanhSaveable

    def _step(self, new: Tensor, old: Tensor, state: list[Tensor]) -> list[Tensor]:
        return [tf.tanh(new + old)]


class CudnnRNNRelu(CudnnRNN):
    """Plain recurrent layers with `relu`."""

    _rnn_mode = formats.CUDNN_RNN_RELU
    _saveable_cls = formats.CudnnRNNReluSaveable

    def _step(self, new: Tensor, old: Tensor, state: list[Tensor]) -> list[Tensor]:
        return [tf.nn.relu(new + old)]
