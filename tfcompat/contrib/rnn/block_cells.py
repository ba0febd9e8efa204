"""Cells that are one op a step, or one op a sequence. TensorFlow still has the kernels."""

from __future__ import annotations

import abc
from typing import Any, Callable, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import LSTMStateTuple
from tfcompat.companions.keras import keras, layers
from tfcompat.contrib.attributes import field
from tfcompat.contrib.rnn import block_gradients
from tfcompat.contrib.rnn.base import UnitsCell
from tfcompat.contrib.rnn.shapes import depth, size
from tfcompat.types import DType, Reuse, Shape, Sizes, Structure, Tensor, TensorLike, Variable

block_gradients.register()

# How the kernels spell "do not clip".
_NO_CLIP = -1
_LSTM_NAMES = {"W": "kernel", "b": "bias", "wci": "w_i_diag", "wcf": "w_f_diag", "wco": "w_o_diag"}


def lstm_block_cell(
    x: Tensor,
    cs_prev: Tensor,
    h_prev: Tensor,
    w: Tensor,
    b: Tensor,
    wci: Tensor | None = None,
    wcf: Tensor | None = None,
    wco: Tensor | None = None,
    forget_bias: float | None = None,
    cell_clip: float | None = None,
    use_peephole: bool | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """One step of an LSTM, with all its gates: `i, cs, f, o, ci, co, h`."""
    options = _options(w, b, (wci, wcf, wco), forget_bias, cell_clip, use_peephole)
    return tf.raw_ops.LSTMBlockCell(x=x, cs_prev=cs_prev, h_prev=h_prev, name=name, **options)


def block_lstm(
    seq_len_max: Tensor,
    x: list[Tensor],
    w: Tensor,
    b: Tensor,
    cs_prev: Tensor | None = None,
    h_prev: Tensor | None = None,
    wci: Tensor | None = None,
    wcf: Tensor | None = None,
    wco: Tensor | None = None,
    forget_bias: float | None = None,
    cell_clip: float | None = None,
    use_peephole: bool | None = None,
    name: str | None = None,
) -> tuple[list[Tensor], ...]:
    """`lstm_block_cell` over a list of steps. Each result is a list too."""
    zeros = tf.zeros([size(x[0], 0), depth(b.shape, 1) // 4], x[0].dtype)
    results = tf.raw_ops.BlockLSTM(
        seq_len_max=seq_len_max,
        x=tf.stack(x),
        cs_prev=zeros if cs_prev is None else cs_prev,
        h_prev=zeros if h_prev is None else h_prev,
        name=name,
        **_options(w, b, (wci, wcf, wco), forget_bias, cell_clip, use_peephole),
    )
    return tuple(tf.unstack(each) for each in results)


def _options(
    kernel: Tensor,
    bias: Tensor,
    peepholes: Sequence[Tensor | None],
    forget_bias: float | None,
    clip: float | None,
    use_peephole: bool | None,
) -> dict[str, object]:
    """The arguments that the two LSTM ops share. They want peephole weights even if unused."""
    if peepholes[0] is None:
        peepholes = [tf.zeros([depth(bias.shape, 1) // 4], bias.dtype.base_dtype)] * 3
    return dict(
        zip(("wci", "wcf", "wco"), peepholes),
        w=kernel,
        b=bias,
        forget_bias=forget_bias,
        cell_clip=_NO_CLIP if clip is None else clip,
        use_peephole=use_peephole,
    )


class _BlockWeights:
    """The variables and settings of both block LSTMs."""

    add_weight: Callable[..., Variable]

    def _configure(
        self, units: int, forget_bias: float, clip: float | None, use_peephole: bool
    ) -> None:
        self._num_units = units
        self._forget_bias = forget_bias
        self._cell_clip = _NO_CLIP if clip is None else clip
        self._use_peephole = use_peephole
        self._names = dict(_LSTM_NAMES)

    def _add_weights(self, input_size: int) -> None:
        units, names = self._num_units, self._names
        self._kernel = self.add_weight(names["W"], [input_size + units, 4 * units])
        self._bias = self.add_weight(names["b"], [4 * units], initializer=tf.zeros_initializer())
        self._w_i_diag, self._w_f_diag, self._w_o_diag = (
            self.add_weight(names[key], [units]) if self._use_peephole else None
            for key in ("wci", "wcf", "wco")
        )
        self.built = True

    def _op_options(self) -> dict[str, object]:
        peepholes = self._w_i_diag, self._w_f_diag, self._w_o_diag
        settings = self._forget_bias, self._cell_clip, self._use_peephole
        return _options(self._kernel, self._bias, peepholes, *settings)


class LSTMBlockCell(UnitsCell, _BlockWeights):
    """An LSTM with the variables of `LSTMCell`, in one op a step."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        dtype: DType | None = None,
        reuse: Reuse = None,
        name: str = "lstm_cell",
    ) -> None:
        super().__init__(num_units, _reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)

    @property
    def state_size(self) -> Sizes:
        return LSTMStateTuple(self._num_units, self._num_units)

    def build(self, inputs_shape: Shape) -> None:
        self._add_weights(depth(inputs_shape))

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        memory, output = state
        step = tf.raw_ops.LSTMBlockCell(
            x=inputs, cs_prev=memory, h_prev=output, **self._op_options()
        )
        return step.h, LSTMStateTuple(step.cs, step.h)


class LSTMBlockWrapper(layers.Layer, metaclass=abc.ABCMeta):
    """Handles the states and lengths for an LSTM that takes a whole time-major sequence."""

    @property
    @abc.abstractmethod
    def num_units(self) -> int:
        """The size of the output."""

    @abc.abstractmethod
    def _call_cell(
        self,
        inputs: Tensor,
        initial_cell_state: Tensor,
        initial_output: Tensor,
        dtype: DType,
        sequence_length: TensorLike,
    ) -> tuple[Tensor, Tensor]:
        """The memory and the output after each step."""

    def call(
        self,
        inputs: Tensor | list[Tensor],
        initial_state: Structure | None = None,
        dtype: DType | None = None,
        sequence_length: TensorLike | None = None,
    ) -> tuple[Tensor | list[Tensor], Structure]:
        steps = tf.stack(inputs) if isinstance(inputs, list) else inputs
        if initial_state is None:
            if dtype is None:
                raise ValueError("Pass either `initial_state` or `dtype`.")
            initial_state = [tf.zeros([size(steps, 1), self.num_units], dtype)] * 2
        memory, output = initial_state
        dtype = memory.dtype if dtype is None else dtype
        lengths = None if sequence_length is None else tf.convert_to_tensor(sequence_length)
        memories, outputs = self._call_cell(steps, memory, output, dtype, lengths)
        if lengths is None:
            state = LSTMStateTuple(memories[-1], outputs[-1])
        else:
            live = tf.transpose(tf.sequence_mask(lengths, size(steps, 0), dtype))
            outputs *= live[:, :, None]
            state = LSTMStateTuple(
                _after(lengths, memory, memories), _after(lengths, output, outputs)
            )
        return tf.unstack(outputs) if isinstance(inputs, list) else outputs, state


def _after(lengths: Tensor, start: Tensor, history: Tensor) -> Tensor:
    """Each row's value after its own number of steps, which may be none."""
    history = tf.concat([tf.expand_dims(start, 0), history], 0)
    places = [tf.cast(lengths, tf.int32), tf.range(size(history, 1))]
    return tf.gather_nd(history, tf.stack(places, 1))


class LSTMBlockFusedCell(LSTMBlockWrapper, _BlockWeights):
    """An LSTM that takes a whole `[time, batch, depth]` sequence in one op."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        reuse: Reuse = None,
        dtype: DType | None = None,
        name: str = "lstm_fused_cell",
    ) -> None:
        super().__init__(_reuse=reuse, name=name, dtype=dtype)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)
        self.input_spec = keras.layers.InputSpec(ndim=3)

    num_units = field("num_units")

    def build(self, input_shape: Shape) -> None:
        self._add_weights(depth(input_shape, 3))

    def _call_cell(
        self,
        inputs: Tensor,
        initial_cell_state: Tensor | None = None,
        initial_output: Tensor | None = None,
        dtype: DType | None = None,
        sequence_length: TensorLike | None = None,
    ) -> tuple[Tensor, Tensor]:
        longest = size(inputs, 0) if sequence_length is None else tf.reduce_max(sequence_length)
        steps = tf.raw_ops.BlockLSTM(
            seq_len_max=tf.cast(longest, tf.int64),
            x=inputs,
            cs_prev=initial_cell_state,
            h_prev=initial_output,
            **self._op_options(),
        )
        return steps.cs, steps.h


class GRUBlockCell(UnitsCell):
    """A GRU in one op a step."""

    _WEIGHT_NAMES = "w_ru", "b_ru", "w_c", "b_c"

    def __init__(
        self,
        num_units: Any = None,
        cell_size: Any = None,
        reuse: Reuse = None,
        name: str = "gru_cell",
    ) -> None:
        if (num_units is None) == (cell_size is None):
            raise ValueError("Pass `num_units` or its older name `cell_size`, but not both.")
        super().__init__(cell_size if num_units is None else num_units, _reuse=reuse, name=name)
        self._cell_size = self._num_units

    def build(self, input_shape: Shape) -> None:
        units, add = self._cell_size, self.add_weight
        rows = depth(input_shape) + units
        gate_kernel, gate_bias, kernel, bias = self._WEIGHT_NAMES
        self._gate_kernel = add(gate_kernel, [rows, 2 * units])
        self._gate_bias = add(gate_bias, [2 * units], initializer=tf.ones_initializer())
        self._candidate_kernel = add(kernel, [rows, units])
        self._candidate_bias = add(bias, [units], initializer=tf.zeros_initializer())
        self.built = True

    def call(self, inputs: Tensor, h_prev: Tensor) -> tuple[Tensor, Structure]:
        h_prev.shape.assert_is_compatible_with([None, self._cell_size])
        output = tf.raw_ops.GRUBlockCell(
            x=inputs,
            h_prev=h_prev,
            w_ru=self._gate_kernel,
            b_ru=self._gate_bias,
            w_c=self._candidate_kernel,
            b_c=self._candidate_bias,
        ).h
        return output, output


class GRUBlockCellV2(GRUBlockCell):
    """`GRUBlockCell` with the variable names of `GRUCell`."""

    _WEIGHT_NAMES = "gates/kernel", "gates/bias", "candidate/kernel", "candidate/bias"
