"""The decoder that follows several hypotheses a row."""

from __future__ import annotations

import collections
from typing import Callable

import numpy as np

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import constant_value, nest, tf
from tfcompat.companions.cells import assert_like_rnncell
from tfcompat.contrib.attributes import field
from tfcompat.contrib.rnn.shapes import static_size
from tfcompat.contrib.seq2seq.arguments import embedder, optional_layer, projected_size, tokens
from tfcompat.contrib.seq2seq.beam_step import (
    BeamSearchDecoderOutput,
    BeamSearchDecoderState,
    beam_search_step,
    get_attention_probs,
    known_rank,
)
from tfcompat.contrib.seq2seq.beam_tree import gather_tree, gather_tree_from_array
from tfcompat.contrib.seq2seq.decoder import Decoder
from tfcompat.contrib.seq2seq.helper import unless_all
from tfcompat.types import Cell, DType, Layer, Operation, Sizes, Structure, Tensor, TensorLike


class FinalBeamSearchDecoderOutput(
    collections.namedtuple("FinalBeamDecoderOutput", "predicted_ids beam_search_decoder_output")
):
    """The ids of each whole beam, best first, and the outputs of the steps that led to them."""


def tile_batch(t: Structure, multiplier: TensorLike, name: str | None = None) -> Structure:
    """Repeats each row of each tensor in `t`, so that every beam has a copy."""
    with tf.name_scope(name, "tile_batch", [*nest.flatten(t), multiplier]):
        return nest.map_structure(lambda part: repeat_rows(part, multiplier), t)


def repeat_rows(t: TensorLike, multiplier: TensorLike) -> Tensor:
    t = tf.convert_to_tensor(t, name="t")
    if not t.shape.ndims:
        raise ValueError(f"`tile_batch` needs a known rank of at least 1, not the shape {t.shape}.")
    copies = tf.tile(t[:, None], [1, multiplier] + [1] * (t.shape.ndims - 1))
    rows = static_size(t, 0)
    rows = None if rows is None or tf.is_tensor(multiplier) else rows * multiplier
    repeated = _refolded(copies, 2, [tf.shape(t)[0] * multiplier])
    return shaped(repeated, tf.TensorShape([rows]).concatenate(t.shape[1:]))


def _refolded(tensor: Tensor, count: int, leading: list[TensorLike]) -> Tensor:
    """`tensor`, with `leading` in place of its first `count` dimensions."""
    return tf.reshape(tensor, tf.concat([leading, tf.shape(tensor)[count:]], 0))


def _as_shape(size: Sizes) -> tf.TensorShape:
    return tf.TensorShape(constant_value(size) if tf.is_tensor(size) else size)


class BeamSearchDecoder(Decoder):
    """Beam search. `initial_state`, and any attention's memory, must come from `tile_batch`."""

    def __init__(
        self,
        cell: Cell,
        embedding: TensorLike | Callable[[Tensor], Tensor],
        start_tokens: TensorLike,
        end_token: TensorLike,
        initial_state: Structure,
        beam_width: int,
        output_layer: Layer | None = None,
        length_penalty_weight: TensorLike = 0.0,
        coverage_penalty_weight: TensorLike = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        assert_like_rnncell("cell", cell)
        self._cell = cell
        self._output_layer = optional_layer(output_layer, "output_layer")
        self._embedding_fn = embedder(embedding)
        self._beam_width = beam_width
        self._length_penalty_weight = length_penalty_weight
        self._coverage_penalty_weight = coverage_penalty_weight
        self._reorder_tensor_arrays = reorder_tensor_arrays
        starts, self._end_token = tokens(start_tokens, end_token)
        self._batch_size = tf.size(starts)
        self._initial_cell_state = self._by_part(self._maybe_split_batch_beams, initial_state)
        self._start_tokens = tf.tile(starts[:, None], [1, beam_width])
        self._start_inputs = self._embedding_fn(self._start_tokens)
        # All beams start out equal, so all but the first get a log-probability of -inf.
        self._finished = self._first_beam(False, True, tf.bool)

    batch_size = field("batch_size")

    @property
    def tracks_own_finished(self) -> bool:
        return True

    @property
    def output_size(self) -> Sizes:
        return BeamSearchDecoderOutput(*[tf.TensorShape([self._beam_width])] * 3)

    @property
    def output_dtype(self) -> Structure:
        dtype = nest.flatten(self._initial_cell_state)[0].dtype
        scores = nest.map_structure(lambda _: dtype, self._rnn_output_size())
        return BeamSearchDecoderOutput(scores, tf.int32, tf.int32)

    def initialize(self, name: str | None = None) -> tuple[Tensor, Structure, Structure]:
        cell_state = self._initial_cell_state
        covered = get_attention_probs(cell_state, self._coverage_penalty_weight)
        state = BeamSearchDecoderState(
            cell_state,
            self._first_beam(0, -np.inf, nest.flatten(cell_state)[0].dtype),
            self._finished,
            tf.zeros([self._batch_size, self._beam_width], tf.int64),
            () if covered is None else covered,
        )
        return self._finished, self._start_inputs, state

    def step(
        self, time: Tensor, inputs: Structure, state: Structure, name: str | None = None
    ) -> tuple[Structure, Structure, Structure, Tensor]:
        with tf.name_scope(name, "BeamSearchDecoderStep", (time, inputs, state)):
            logits, cell_state = self._cell(
                nest.map_structure(lambda x: self._merge_batch_beams(x, x.shape[2:]), inputs),
                self._by_part(self._maybe_merge_batch_beams, state.cell_state),
            )
            logits = nest.map_structure(lambda x: self._split_batch_beams(x, x.shape[1:]), logits)
            if self._output_layer is not None:
                logits = self._output_layer(logits)
            output, state = beam_search_step(
                time,
                logits,
                self._by_part(self._maybe_split_batch_beams, cell_state),
                state,
                self._batch_size,
                self._beam_width,
                self._end_token,
                self._length_penalty_weight,
                self._coverage_penalty_weight,
            )
            inputs = unless_all(
                state.finished, lambda: self._embedding_fn(output.predicted_ids), self._start_inputs
            )
        return output, state, inputs, state.finished

    def finalize(
        self, outputs: Structure, final_state: Structure, sequence_lengths: TensorLike
    ) -> tuple[Structure, Structure]:
        # `sequence_lengths` is per position, and beams change positions, so it is not used.
        parents, lengths = outputs.parent_ids, final_state.lengths
        longest = tf.reduce_max(lengths, 1)
        ids = gather_tree(outputs.predicted_ids, parents, longest, self._end_token)
        if self._reorder_tensor_arrays:
            ordered = nest.map_structure(
                lambda part: self._maybe_sort_array_beams(part, parents, lengths),
                final_state.cell_state,
            )
            final_state = final_state._replace(cell_state=ordered)
        return FinalBeamSearchDecoderOutput(ids, outputs), final_state

    def _rnn_output_size(self) -> Sizes:
        return projected_size(self._cell, self._output_layer)

    def _by_part(
        self, function: Callable[[Tensor, Sizes], Tensor], cell_state: Structure
    ) -> Structure:
        return nest.map_structure(function, cell_state, self._cell.state_size)

    def _first_beam(self, first: float, others: float, dtype: DType) -> Tensor:
        values = tf.constant(first, dtype), tf.constant(others, dtype)
        return tf.one_hot(tf.zeros([self._batch_size], tf.int32), self._beam_width, *values)

    def _merge_batch_beams(self, t: Tensor, s: Sizes | None = None) -> Tensor:
        """From `[batch, beam, *s]` to `[batch * beam, *s]`."""
        merged = _refolded(t, 2, [self._batch_size * self._beam_width])
        batch = constant_value(self._batch_size)
        rows = None if batch is None else batch * self._beam_width
        return shaped(merged, tf.TensorShape([rows]).concatenate(_as_shape(s)))

    def _split_batch_beams(self, t: Tensor, s: Sizes | None = None) -> Tensor:
        """From `[batch * beam, *s]` to `[batch, beam, *s]`."""
        leading = tf.TensorShape([constant_value(self._batch_size), self._beam_width])
        expected = leading.concatenate(_as_shape(s))
        try:
            split = shaped(_refolded(t, 1, [self._batch_size, self._beam_width]), expected)
        except ValueError as error:
            raise ValueError(
                f"A tensor of shape {t.shape} does not split into beams of shape {expected}. "
                "The initial state needs batch_size * beam_width rows: see tile_batch."
            ) from error
        return split

    def _maybe_merge_batch_beams(
        self, t: Tensor | tf.TensorArray, s: Sizes
    ) -> Tensor | tf.TensorArray:
        shared = isinstance(t, tf.TensorArray) or known_rank(t) < 2
        return t if shared else self._merge_batch_beams(t, s)

    def _maybe_split_batch_beams(
        self, t: Tensor | tf.TensorArray, s: Sizes
    ) -> Tensor | tf.TensorArray:
        shared = isinstance(t, tf.TensorArray) or known_rank(t) < 1
        return t if shared else self._split_batch_beams(t, s)

    def _maybe_sort_array_beams(
        self, t: Tensor | tf.TensorArray, parent_ids: Tensor, sequence_length: TensorLike
    ) -> Tensor | tf.TensorArray:
        """An array that can be put in the order of the final beams becomes a tensor."""
        if not isinstance(t, tf.TensorArray):
            return t
        shape, batch = t.element_shape, constant_value(self._batch_size)
        if not (t._infer_shape and shape.ndims and _may_reorder(shape, batch, self._beam_width)):
            tf.logging.warning(
                "An array with elements of shape %s stays in the order in which it was written. "
                "Pass reorder_tensor_arrays=False to expect that.",
                shape,
            )
            return t
        steps = t.stack()
        with tf.control_dependencies([_assert_beamed(steps, self._batch_size, self._beam_width)]):
            return gather_tree_from_array(steps, parent_ids, sequence_length)


def _may_reorder(shape: tf.TensorShape, batch_size: int | None, beam_width: int) -> bool:
    """Whether 1.13.1 reorders an array with elements of `shape`.

    It turns down most fully known shapes. Programs then call `stack()` on what they get back.
    """
    rows, columns = (*shape.as_list(), None)[:2]
    if batch_size is None or rows is None:
        return True
    split = columns is None or (rows, columns) == (batch_size, beam_width)
    return bool(rows == batch_size * beam_width and split)


def _assert_beamed(t: Tensor, batch_size: TensorLike, beam_width: int) -> Operation:
    """Checks that each step of `t` has a value for each beam, whether merged or split."""
    shape = tf.shape(t)
    fits = tf.equal(shape[1], batch_size * beam_width)
    if t.shape.ndims != 2:
        fits |= tf.equal(shape[1], batch_size) & tf.equal(shape[2], beam_width)
    advice = "An array in the state has no row for each beam. Pass reorder_tensor_arrays=False."
    return tf.Assert(fits, [advice])
