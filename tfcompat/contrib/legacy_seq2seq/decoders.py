"""Decoders over a list of steps. Each returns a list of outputs and the final state."""

from __future__ import annotations

from typing import Callable, Iterable, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.rnn.linear import joined, linear
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.contrib.rnn.wrappers import additive_read
from tfcompat.types import Cell, DType, Scope, Structure, Tensor, TensorLike, Variable


def argmax_embedder(
    embedding: Variable,
    output_projection: Sequence[TensorLike] | None = None,
    update_embedding: bool = True,
) -> Callable[[Tensor, int], Tensor]:
    """A `loop_function` that feeds the embedding of the likeliest symbol."""

    def feed(prev: Tensor, _: int) -> Tensor:
        if output_projection is not None:
            prev = tf.nn.xw_plus_b(prev, output_projection[0], output_projection[1])
        embedded = tf.nn.embedding_lookup(embedding, tf.argmax(prev, 1))
        return embedded if update_embedding else tf.stop_gradient(embedded)

    return feed


def symbol_table(
    num_symbols: int, embedding_size: int, output_projection: Sequence[TensorLike] | None
) -> Variable:
    """The variable `embedding`. Any projection must yield a logit for each of its rows."""
    if output_projection is not None:
        for part, shape in zip(output_projection, ([None, num_symbols], [num_symbols])):
            tf.convert_to_tensor(part).shape.assert_is_compatible_with(shape)
    return tf.get_variable("embedding", [num_symbols, embedding_size])


def embedded(table: Variable, steps: Iterable[Tensor]) -> list[Tensor]:
    return [tf.nn.embedding_lookup(table, ids) for ids in steps]


def _unroll(
    step: Callable[[Tensor, Structure], tuple[Tensor, Structure]],
    inputs: Iterable[Tensor],
    state: Structure,
    loop_function: Callable[[Tensor, int], Tensor] | None,
) -> tuple[list[Tensor], Structure]:
    """The first step makes the variables, and leaves the current scope reusing them."""
    outputs: list[Tensor] = []
    for index, given in enumerate(inputs):
        if index:
            tf.get_variable_scope().reuse_variables()
            if loop_function is not None:
                with tf.variable_scope("loop_function", reuse=True):
                    given = loop_function(outputs[-1], index)
        output, state = step(given, state)
        outputs.append(output)
    return outputs, state


def rnn_decoder(
    decoder_inputs: Sequence[Tensor],
    initial_state: Structure,
    cell: Cell,
    loop_function: Callable[[Tensor, int], Tensor] | None = None,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure]:
    """Runs `cell`. If given, `loop_function(output, i)` replaces every input but the first."""
    with tf.variable_scope(scope or "rnn_decoder"):
        return _unroll(cell, decoder_inputs, initial_state, loop_function)


def embedding_rnn_decoder(
    decoder_inputs: Sequence[Tensor],
    initial_state: Structure,
    cell: Cell,
    num_symbols: int,
    embedding_size: int,
    output_projection: Sequence[TensorLike] | None = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure]:
    """`rnn_decoder` over ids. With `feed_previous`, it decodes greedily from the first one."""
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        table = symbol_table(num_symbols, embedding_size, output_projection)
        greedy = argmax_embedder(table, output_projection, update_embedding_for_previous)
        inputs = embedded(table, decoder_inputs)
        return rnn_decoder(inputs, initial_state, cell, greedy if feed_previous else None)


class _Heads:
    """Additive attention over `[batch, time, depth]` states, with its variables for each head."""

    def __init__(self, states: Tensor, count: int, dtype: DType) -> None:
        self._states, self._width, self._dtype = states, depth(states.shape, 3), dtype
        self._heads = []
        for index in range(count):
            kernel = tf.get_variable(f"AttnW_{index}", [1, 1, self._width, self._width], dtype)
            vector = tf.get_variable(f"AttnV_{index}", [self._width], dtype)
            self._heads.append((tf.tensordot(states, kernel[0, 0], 1), vector))

    def blank(self, batch_size: TensorLike) -> list[Tensor]:
        return [tf.zeros([batch_size, self._width], self._dtype)] * len(self._heads)

    def read(self, state: Structure, reuse: bool | None = None) -> list[Tensor]:
        reads = []
        for index, (keys, vector) in enumerate(self._heads):
            with tf.variable_scope(f"Attention_{index}", reuse=reuse):
                query = tf.cast(linear(joined(state), self._width, True), self._dtype)
                reads.append(additive_read(query, keys, vector, self._states))
        return reads


def attention_decoder(
    decoder_inputs: Sequence[Tensor],
    initial_state: Structure,
    attention_states: Tensor,
    cell: Cell,
    output_size: int | None = None,
    num_heads: int = 1,
    loop_function: Callable[[Tensor, int], Tensor] | None = None,
    dtype: DType | None = None,
    scope: Scope | None = None,
    initial_state_attention: bool = False,
) -> tuple[list[Tensor], Structure]:
    """`rnn_decoder` that attends to `attention_states`, using the cell's state as its query.

    The first step's attention is zero, unless `initial_state_attention` is set.
    """
    if not decoder_inputs:
        raise ValueError("`decoder_inputs` is empty.")
    if num_heads < 1:
        raise ValueError(f"`num_heads` must be at least 1, not {num_heads}.")
    width = cell.output_size if output_size is None else output_size
    with tf.variable_scope(scope or "attention_decoder", dtype=dtype) as variables:
        heads = _Heads(attention_states, num_heads, variables.dtype)

        def step(given: Tensor, carried: Structure) -> tuple[Tensor, Structure]:
            state, reads = carried
            mixed = linear([tf.cast(given, variables.dtype), *reads], depth(given.shape), True)
            output, state = cell(mixed, state)
            reads = heads.read(state, reuse=initial_state_attention or None)
            with tf.variable_scope("AttnOutputProjection"):
                output = linear([tf.cast(output, variables.dtype), *reads], width, True)
            return output, (state, reads)

        if initial_state_attention:
            first = heads.read(initial_state)
        else:
            first = heads.blank(tf.shape(decoder_inputs[0])[0])
        outputs, (state, _) = _unroll(step, decoder_inputs, (initial_state, first), loop_function)
    return outputs, state


def embedding_attention_decoder(
    decoder_inputs: Sequence[Tensor],
    initial_state: Structure,
    attention_states: Tensor,
    cell: Cell,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: int | None = None,
    output_projection: Sequence[TensorLike] | None = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: DType | None = None,
    scope: Scope | None = None,
    initial_state_attention: bool = False,
) -> tuple[list[Tensor], Structure]:
    """`attention_decoder` over ids. With `feed_previous`, it decodes greedily."""
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        table = symbol_table(num_symbols, embedding_size, output_projection)
        greedy = argmax_embedder(table, output_projection, update_embedding_for_previous)
        return attention_decoder(
            embedded(table, decoder_inputs),
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            greedy if feed_previous else None,
            initial_state_attention=initial_state_attention,
        )
