"""Cells that add something before, after or around another cell."""

from __future__ import annotations

import math
from typing import Callable

from tfcompat.backend import nest, private, tf
from tfcompat.companions.cells import RNNCell, assert_like_rnncell
from tfcompat.contrib.attributes import field, keep_arguments
from tfcompat.contrib.rnn.base import Wrapper
from tfcompat.contrib.rnn.linear import joined, kept_linear
from tfcompat.contrib.rnn.shapes import depth
from tfcompat.types import Cell, Initializer, Message, Reuse, Scope, Sizes, Structure, Tensor


class EmbeddingWrapper(Wrapper):
    """Looks its inputs up in the variable `embedding` before the cell sees them."""

    def __init__(
        self,
        cell: Cell,
        embedding_classes: int,
        embedding_size: int,
        initializer: Initializer | None = None,
        reuse: Reuse = None,
    ) -> None:
        assert_like_rnncell("cell", cell)
        if min(embedding_classes, embedding_size) <= 0:
            raise ValueError(f"An embedding cannot be {embedding_classes} by {embedding_size}.")
        super().__init__(cell, reuse)
        keep_arguments(locals())

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        shape = [self._embedding_classes, self._embedding_size]
        with tf.device("/cpu:0"):
            table = tf.get_variable("embedding", shape, nest.flatten(state)[0].dtype, initializer)
            embedded = tf.nn.embedding_lookup(table, tf.reshape(inputs, [-1]))
        return self._cell(embedded, state)


class _Projecting(Wrapper):
    def __init__(
        self, cell: Cell, activation: Callable[[Tensor], Tensor] | None, reuse: Reuse
    ) -> None:
        assert_like_rnncell("cell", cell)
        super().__init__(cell, reuse)
        self._activation = activation
        self._linear = None

    def _project(self, value: Tensor, size: int) -> Tensor:
        projected = kept_linear(self, "_linear", value, size)
        return self._activation(projected) if self._activation else projected


class InputProjectionWrapper(_Projecting):
    """Projects the cell's inputs to `num_proj` columns."""

    def __init__(
        self,
        cell: Cell,
        num_proj: int,
        activation: Callable[[Tensor], Tensor] | None = None,
        input_size: object = None,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(cell, activation, reuse)
        self._num_proj = num_proj

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        return self._cell(self._project(inputs, self._num_proj), state)


class OutputProjectionWrapper(_Projecting):
    """Projects the cell's outputs to `output_size` columns."""

    def __init__(
        self,
        cell: Cell,
        output_size: int,
        activation: Callable[[Tensor], Tensor] | None = None,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(cell, activation, reuse)
        if output_size < 1:
            raise ValueError(f"`output_size` must be positive, not {output_size}.")
        self._output_size = output_size

    output_size = field("output_size")

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        output, state = self._cell(inputs, state)
        return self._project(output, self._output_size), state


class HighwayWrapper(Wrapper):
    """Mixes the cell's inputs into its outputs through learned gates."""

    def __init__(
        self, cell: Cell, couple_carry_transform_gates: bool = True, carry_bias_init: float = 1.0
    ) -> None:
        super().__init__(cell)
        keep_arguments(locals())

    def __call__(
        self, inputs: Structure, state: Structure, scope: Scope | None = None
    ) -> tuple[Structure, Structure]:
        outputs, state = self._cell(inputs, state, scope=scope)
        return nest.map_structure(self._highway, inputs, outputs), state

    def _highway(self, inp: Tensor, out: Tensor) -> Tensor:
        inp.shape.assert_is_compatible_with(out.shape)
        width = depth(inp.shape)

        def gate(name: str, start: float) -> Tensor:
            kernel = tf.get_variable(f"{name}_w", [width, width])
            bias = tf.get_variable(f"{name}_b", [width], initializer=tf.constant_initializer(start))
            return tf.sigmoid(tf.nn.xw_plus_b(inp, kernel, bias))

        carry = gate("carry", self._carry_bias_init)
        coupled = self._couple_carry_transform_gates
        transform = 1 - carry if coupled else gate("transform", -self._carry_bias_init)
        return carry * inp + transform * out


class CompiledWrapper(Wrapper):
    """Marks the cell's ops for compilation by XLA."""

    def __init__(self, cell: Cell, compile_stateful: bool = False) -> None:
        super().__init__(cell)
        self._compile_stateful = compile_stateful

    def __call__(
        self, inputs: Structure, state: Structure, scope: Scope | None = None
    ) -> tuple[Structure, Structure]:
        if tf.executing_eagerly():
            return self._cell(inputs, state, scope=scope)
        with tf.xla.experimental.jit_scope(self._compiles):
            return self._cell(inputs, state, scope=scope)

    def _compiles(self, node: Message) -> bool:
        definition = private.op_definition(node.op)
        return self._compile_stateful or not (definition is None or definition.is_stateful)


class AttentionCellWrapper(RNNCell):
    """Lets a cell attend to its own last `attn_length` outputs.

    The state is the cell's, the last attention, and those outputs in one row.
    """

    def __init__(
        self,
        cell: Cell,
        attn_length: int,
        attn_size: int | None = None,
        attn_vec_size: int | None = None,
        input_size: int | None = None,
        state_is_tuple: bool = True,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        assert_like_rnncell("cell", cell)
        if not state_is_tuple and nest.is_nested(cell.state_size):
            raise ValueError(f"A cell with the state {cell.state_size} needs `state_is_tuple`.")
        if attn_length <= 0:
            raise ValueError(f"`attn_length` must be positive, not {attn_length}.")
        self._attn_size = cell.output_size if attn_size is None else attn_size
        self._attn_vec_size = self._attn_size if attn_vec_size is None else attn_vec_size
        self._linear1 = self._linear2 = self._linear3 = None

    @property
    def state_size(self) -> Sizes:
        return self._part_sizes() if self._state_is_tuple else sum(self._part_sizes())

    output_size = field("attn_size")

    def _part_sizes(self) -> tuple[Sizes, int, int]:
        return self._cell.state_size, self._attn_size, self._attn_length * self._attn_size

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        parts = state if self._state_is_tuple else tf.split(state, list(self._part_sizes()), 1)
        inner, attention, window = parts
        width = depth(inputs.shape) if self._input_size is None else self._input_size
        output, inner = self._cell(kept_linear(self, "_linear1", [inputs, attention], width), inner)
        window = tf.reshape(window, [-1, self._attn_length, self._attn_size])
        attention, window = self._attention(joined(inner), window)
        with tf.variable_scope("attn_output_projection"):
            output = kept_linear(self, "_linear2", [output, attention], self._attn_size)
        window = tf.reshape(tf.concat([window, output[:, None]], 1), [-1, self._part_sizes()[2]])
        parts = inner, attention, window
        return output, parts if self._state_is_tuple else tf.concat(parts, 1)

    def _attention(self, query: Tensor, attn_states: Tensor) -> tuple[Tensor, Tensor]:
        """The attention over the window, and the window without its oldest output."""
        with tf.variable_scope("attention"):
            kernel = tf.get_variable("attn_w", [1, 1, self._attn_size, self._attn_vec_size])
            vector = tf.get_variable("attn_v", [self._attn_vec_size])
            keys = tf.tensordot(attn_states, kernel[0, 0], 1)
            query = kept_linear(self, "_linear3", query, self._attn_vec_size)
            return additive_read(query, keys, vector, attn_states), attn_states[:, 1:]


def additive_read(query: Tensor, keys: Tensor, vector: Tensor, values: Tensor) -> Tensor:
    """The mean of `values` over time, weighted by Bahdanau's score of `query` against `keys`."""
    scores = tf.reduce_sum(vector * tf.tanh(keys + query[:, None]), 2)
    weights = tf.cast(tf.nn.softmax(tf.cast(scores, tf.float32)), values.dtype)
    return tf.reduce_sum(weights[:, :, None] * values, 1)
