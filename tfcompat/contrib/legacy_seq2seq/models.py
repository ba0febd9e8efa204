"""Encoders joined to decoders. Each returns the decoder's outputs and its final state.

`feed_previous` is a Python bool or a scalar tensor.
"""

from __future__ import annotations

import copy
import functools
from typing import Callable, Hashable, Sequence

from tfcompat.backend import tf
from tfcompat.companions.cells import RNNCell
from tfcompat.contrib.legacy_seq2seq import decoders
from tfcompat.contrib.rnn.wrappers import EmbeddingWrapper, OutputProjectionWrapper
from tfcompat.types import Cell, DType, Scope, Structure, Tensor, TensorLike


def basic_rnn_seq2seq(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs: Sequence[Tensor],
    cell: Cell,
    dtype: DType = tf.float32,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure]:
    """Encodes with a copy of `cell`, and decodes with the original."""
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        _, state = tf.nn.static_rnn(copy.deepcopy(cell), encoder_inputs, dtype=dtype)
        return decoders.rnn_decoder(decoder_inputs, state, cell)


def tied_rnn_seq2seq(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs: Sequence[Tensor],
    cell: Cell,
    loop_function: Callable[[Tensor, int], Tensor] | None = None,
    dtype: DType = tf.float32,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure]:
    """Encodes and decodes with the same variables."""
    shared = scope or "tied_rnn_seq2seq"
    with tf.variable_scope("combined_tied_rnn_seq2seq") as variables:
        _, state = tf.nn.static_rnn(cell, encoder_inputs, dtype=dtype, scope=shared)
        variables.reuse_variables()
        return decoders.rnn_decoder(decoder_inputs, state, cell, loop_function, shared)


def embedding_rnn_seq2seq(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs: Sequence[Tensor],
    cell: Cell,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Sequence[TensorLike] | None = None,
    feed_previous: bool | Tensor = False,
    dtype: DType | None = None,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure]:
    """`basic_rnn_seq2seq` over ids. Without `output_projection`, its outputs are logits."""
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype):
        _, state = _encode(copy.deepcopy(cell), encoder_inputs, num_encoder_symbols, embedding_size)
        cell = _with_logits(cell, num_decoder_symbols, output_projection)
        given = decoder_inputs, state, cell, num_decoder_symbols, embedding_size, output_projection
        return _fed(feed_previous, functools.partial(decoders.embedding_rnn_decoder, *given))


def embedding_tied_rnn_seq2seq(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs: Sequence[Tensor],
    cell: Cell,
    num_symbols: int,
    embedding_size: int,
    num_decoder_symbols: int | None = None,
    output_projection: Sequence[TensorLike] | None = None,
    feed_previous: bool | Tensor = False,
    dtype: DType | None = None,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure]:
    """`tied_rnn_seq2seq` over ids, with one embedding for both sides."""
    with tf.variable_scope(scope or "embedding_tied_rnn_seq2seq", dtype=dtype) as variables:
        table = decoders.symbol_table(num_symbols, embedding_size, output_projection)
        source, target = (decoders.embedded(table, ids) for ids in (encoder_inputs, decoder_inputs))
        logits = num_symbols if num_decoder_symbols is None else num_decoder_symbols
        cell = _with_logits(cell, logits, output_projection)

        def run(
            feed_previous: bool, update_embedding_for_previous: bool
        ) -> tuple[list[Tensor], Structure]:
            greedy = decoders.argmax_embedder(
                table, output_projection, update_embedding_for_previous
            )
            feed = greedy if feed_previous else None
            return tied_rnn_seq2seq(source, target, cell, feed, variables.dtype)

        return _fed(feed_previous, run)


def embedding_attention_seq2seq(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs: Sequence[Tensor],
    cell: Cell,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Sequence[TensorLike] | None = None,
    feed_previous: bool | Tensor = False,
    dtype: DType | None = None,
    scope: Scope | None = None,
    initial_state_attention: bool = False,
) -> tuple[list[Tensor], Structure]:
    """`embedding_rnn_seq2seq` whose decoder attends to the encoder's outputs."""
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype):
        encoder = copy.deepcopy(cell)
        outputs, state = _encode(encoder, encoder_inputs, num_encoder_symbols, embedding_size)
        decode = functools.partial(
            decoders.embedding_attention_decoder,
            decoder_inputs,
            state,
            tf.stack(outputs, 1),
            _with_logits(cell, num_decoder_symbols, output_projection),
            num_decoder_symbols,
            embedding_size,
            num_heads,
            output_projection=output_projection,
            initial_state_attention=initial_state_attention,
        )
        return _fed(feed_previous, decode)


def one2many_rnn_seq2seq(
    encoder_inputs: Sequence[Tensor],
    decoder_inputs_dict: dict[Hashable, Sequence[Tensor]],
    enc_cell: Cell,
    dec_cells_dict: dict[Hashable, Cell],
    num_encoder_symbols: int,
    num_decoder_symbols_dict: dict[Hashable, int],
    embedding_size: int,
    feed_previous: bool | Tensor = False,
    dtype: DType | None = None,
    scope: Scope | None = None,
) -> tuple[dict[Hashable, list[Tensor]], dict[Hashable, Structure]]:
    """One encoder for several decoders. The outputs and states are dictionaries with their keys."""
    for cell in (enc_cell, *dec_cells_dict.values()):
        if not isinstance(cell, RNNCell):
            raise TypeError(f"A {type(cell).__name__} is not an RNNCell.")
    if set(dec_cells_dict) != set(decoder_inputs_dict):
        raise ValueError("`dec_cells_dict` and `decoder_inputs_dict` must have the same keys.")
    outputs, states = {}, {}
    with tf.variable_scope(scope or "one2many_rnn_seq2seq", dtype=dtype):
        _, state = _encode(enc_cell, encoder_inputs, num_encoder_symbols, embedding_size)
        for key, inputs in decoder_inputs_dict.items():
            symbols = num_decoder_symbols_dict[key]
            with tf.variable_scope(f"one2many_decoder_{key}"):
                cell = OutputProjectionWrapper(dec_cells_dict[key], symbols)
                decode = functools.partial(
                    decoders.embedding_rnn_decoder, inputs, state, cell, symbols, embedding_size
                )
                outputs[key], states[key] = _fed(feed_previous, decode, always_update=True)
    return outputs, states


def _encode(
    cell: Cell, ids: Sequence[Tensor], symbols: int, embedding_size: int
) -> tuple[list[Tensor], Structure]:
    wrapped = EmbeddingWrapper(cell, symbols, embedding_size)
    return tf.nn.static_rnn(wrapped, ids, dtype=tf.get_variable_scope().dtype)


def _with_logits(cell: Cell, symbols: int, output_projection: Sequence[TensorLike] | None) -> Cell:
    return OutputProjectionWrapper(cell, symbols) if output_projection is None else cell


def _fed(
    feed_previous: bool | Tensor,
    decode: Callable[..., tuple[list[Tensor], Structure]],
    always_update: bool = False,
) -> tuple[list[Tensor], Structure]:
    """Decodes as `feed_previous` says. For a tensor, that takes both decoders and a `cond`.

    In a `cond`, what is fed back does not train the embedding, unless `always_update` is set.
    """
    if isinstance(feed_previous, bool):
        return decode(feed_previous=feed_previous, update_embedding_for_previous=True)

    def branch(feeds: bool) -> tuple[list[Tensor], Structure]:
        with tf.variable_scope(tf.get_variable_scope(), reuse=None if feeds else True):
            return decode(feed_previous=feeds, update_embedding_for_previous=always_update)

    return tf.cond(feed_previous, lambda: branch(True), lambda: branch(False), strict=True)
