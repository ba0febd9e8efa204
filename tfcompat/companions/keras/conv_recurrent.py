"""The classes on which programs build convolutional recurrent layers of their own."""

from __future__ import annotations

from typing import Any

from tfcompat.companions.keras.home import source

_Layer: Any = source("layers.rnn.base_conv_rnn:ConvRNN", "layers.convolutional_recurrent:ConvRNN2D")
_Cell: Any = source(
    "layers.rnn.base_conv_lstm:ConvLSTMCell", "layers.convolutional_recurrent:ConvLSTM2DCell"
)


def _rank_for(base: type) -> list[int]:
    """Later classes serve any rank, which they take first."""
    return [] if "2D" in base.__name__ else [2]


class ConvRNN2D(_Layer):
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*_rank_for(_Layer), *args, **kwargs)


class ConvLSTM2DCell(_Cell):
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*_rank_for(_Cell), *args, **kwargs)
