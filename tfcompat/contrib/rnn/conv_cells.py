"""LSTMs whose gates are convolutions."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import LSTMStateTuple
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.rnn.base import SizedCell, lstm_update
from tfcompat.contrib.rnn.linear import convolve
from tfcompat.types import Scope, Structure, Tensor


class ConvLSTMCell(SizedCell):
    """`input_shape` leaves out the batch. As in 1.13.1, `initializers` has no effect."""

    def __init__(
        self,
        conv_ndims: int,
        input_shape: Sequence[int],
        output_channels: int,
        kernel_shape: Sequence[int],
        use_bias: bool = True,
        skip_connection: bool = False,
        forget_bias: float = 1.0,
        initializers: object = None,
        name: str = "conv_lstm_cell",
    ) -> None:
        super().__init__(name=name)
        keep_arguments(locals())
        *space, channels = input_shape
        if len(space) != conv_ndims:
            raise ValueError(f"{input_shape} is not {conv_ndims} dimensions and the channels.")
        self._total_output_channels = output_channels + (channels if skip_connection else 0)
        self._state_size = LSTMStateTuple(*[tf.TensorShape([*space, output_channels])] * 2)
        self._output_size = tf.TensorShape([*space, self._total_output_channels])

    def call(
        self, inputs: Tensor, state: Structure, scope: Scope | None = None
    ) -> tuple[Tensor, Structure]:
        memory, output = state
        width = 4 * self._output_channels
        logits = convolve([inputs, output], self._kernel_shape, width, self._use_bias)
        memory, output = lstm_update(tf.split(logits, 4, -1), memory, self._forget_bias)
        if self._skip_connection:
            output = tf.concat([output, inputs], -1)
        return output, LSTMStateTuple(memory, output)


class Conv1DLSTMCell(ConvLSTMCell):
    """`ConvLSTMCell` over a line."""

    def __init__(self, name: str = "conv_1d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(1, name=name, **kwargs)


class Conv2DLSTMCell(ConvLSTMCell):
    """`ConvLSTMCell` over an image."""

    def __init__(self, name: str = "conv_2d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(2, name=name, **kwargs)


class Conv3DLSTMCell(ConvLSTMCell):
    """`ConvLSTMCell` over a volume."""

    def __init__(self, name: str = "conv_3d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(3, name=name, **kwargs)
