"""The decoder that follows one hypothesis a row."""

from __future__ import annotations

import collections

from tfcompat.backend import nest, tf
from tfcompat.companions.cells import assert_like_rnncell
from tfcompat.contrib.attributes import field
from tfcompat.contrib.seq2seq.arguments import optional_layer, projected_size
from tfcompat.contrib.seq2seq.decoder import Decoder
from tfcompat.contrib.seq2seq.helper import Helper
from tfcompat.types import Cell, Layer, Sizes, Structure, Tensor


class BasicDecoderOutput(collections.namedtuple("BasicDecoderOutput", "rnn_output sample_id")):
    """The cell's output, after any output layer, and what the helper sampled from it."""


class BasicDecoder(Decoder):
    """Runs `cell` and `output_layer`, and leaves the next input to `helper`."""

    def __init__(
        self,
        cell: Cell,
        helper: Helper,
        initial_state: Structure,
        output_layer: Layer | None = None,
    ) -> None:
        assert_like_rnncell("cell", cell)
        if not isinstance(helper, Helper):
            raise TypeError(f"`helper` must be a Helper, not {type(helper).__name__}.")
        self._cell = cell
        self._helper = helper
        self._initial_state = initial_state
        self._output_layer = optional_layer(output_layer, "output_layer")

    batch_size = field("helper.batch_size")

    @property
    def output_size(self) -> Sizes:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> Structure:
        dtype = nest.flatten(self._initial_state)[0].dtype
        dtypes = nest.map_structure(lambda _: dtype, self._rnn_output_size())
        return BasicDecoderOutput(dtypes, self._helper.sample_ids_dtype)

    def _rnn_output_size(self) -> Sizes:
        return projected_size(self._cell, self._output_layer)

    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure, Structure]:
        return (*self._helper.initialize(), self._initial_state)

    def step(
        self, time: Tensor, inputs: Structure, state: Structure, name: str | None = None
    ) -> tuple[Structure, Structure, Structure, Tensor]:
        with tf.name_scope(name, "BasicDecoderStep", (time, inputs, state)):
            outputs, state = self._cell(inputs, state)
            if self._output_layer is not None:
                outputs = self._output_layer(outputs)
            # By keyword, because helpers differ in the order of their parameters.
            step = {"time": time, "outputs": outputs, "state": state}
            ids = self._helper.sample(**step)
            finished, inputs, state = self._helper.next_inputs(sample_ids=ids, **step)
        return BasicDecoderOutput(outputs, ids), state, inputs, finished
