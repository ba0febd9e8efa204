"""The cell that reads a memory through attention at each step."""

from __future__ import annotations

import collections
from typing import Any, Iterable

from tfcompat.backend import nest, tf
from tfcompat.companions.cells import RNNCell, assert_like_rnncell, zero_state_tensors
from tfcompat.contrib.rnn.shapes import size, static_size
from tfcompat.contrib.seq2seq.attention import AttentionMechanism, projection


class AttentionWrapperState(
    collections.namedtuple(
        "AttentionWrapperState",
        "cell_state attention time alignments alignment_history attention_state",
    )
):
    """With a list of mechanisms, each of the last three fields is a tuple."""

    def clone(self, **kwargs: Any) -> Any:
        """A copy with some fields replaced, by tensors that must have the same shapes."""
        return nest.map_structure(_shaped_like, self, self._replace(**kwargs))


def _shaped_like(old: Any, new: Any) -> Any:
    if new is old or not (isinstance(old, tf.Tensor) and isinstance(new, tf.Tensor)):
        return new
    if old.shape.is_fully_defined():
        return tf.ensure_shape(new, old.shape)
    message = "`clone` was given a tensor of another shape than the one that it replaces."
    with tf.control_dependencies([tf.assert_equal(tf.shape(old), tf.shape(new), message=message)]):
        return tf.identity(new)


def compute_attention(
    attention_mechanism: Any, cell_output: Any, attention_state: Any, attention_layer: Any
) -> tuple[Any, Any, Any]:
    """One mechanism's attention, alignments and next state."""
    alignments, state = attention_mechanism(cell_output, state=attention_state)
    attention = tf.squeeze(tf.matmul(alignments[:, None], attention_mechanism.values), [1])
    if attention_layer is not None:
        attention = attention_layer(tf.concat([cell_output, attention], 1))
    return attention, alignments, state


def _listed(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


def _beside(inputs: Any, attention: Any) -> Any:
    return tf.concat([inputs, attention], -1)


class AttentionWrapper(RNNCell):
    """Feeds `cell` its last attention, and queries one or more mechanisms with its output."""

    def __init__(
        self,
        cell: Any,
        attention_mechanism: Any,
        attention_layer_size: Any = None,
        alignment_history: bool = False,
        cell_input_fn: Any = None,
        output_attention: bool = True,
        initial_cell_state: Any = None,
        name: str | None = None,
        attention_layer: Any = None,
    ) -> None:
        super().__init__(name=name)
        assert_like_rnncell("cell", cell)
        self._cell = cell
        self._is_multi = isinstance(attention_mechanism, (list, tuple))
        self._attention_mechanisms = _listed(attention_mechanism)
        for each in self._attention_mechanisms:
            if not isinstance(each, AttentionMechanism):
                raise TypeError(f"A {type(each).__name__} is not an AttentionMechanism.")
        if cell_input_fn is not None and not callable(cell_input_fn):
            raise TypeError(f"`cell_input_fn` must be callable, not {cell_input_fn!r}.")
        self._cell_input_fn = _beside if cell_input_fn is None else cell_input_fn
        self._output_attention = output_attention
        self._alignment_history = alignment_history
        self._attention_layers, widths = self._layers_and_widths(
            attention_layer_size, attention_layer
        )
        self._attention_layer_size = sum(widths)
        self._initial_cell_state = None
        if initial_cell_state is not None:
            with tf.name_scope(name, "AttentionWrapperInit"):
                rows = size(nest.flatten(initial_cell_state)[-1], 0)
                self._initial_cell_state = self._checked(
                    initial_cell_state, rows, "`initial_cell_state`"
                )

    def _layers_and_widths(self, sizes: Any, given: Any) -> tuple[Any, Iterable[int]]:
        mechanisms = self._attention_mechanisms
        if sizes is None and given is None:
            return None, [static_size(each.values, -1) for each in mechanisms]
        if sizes is not None and given is not None:
            raise ValueError("Pass `attention_layer_size` or `attention_layer`, but not both.")
        entries = _listed(given if sizes is None else sizes)
        if len(entries) != len(mechanisms):
            raise ValueError(
                f"There are {len(entries)} attention layers for {len(mechanisms)} mechanisms."
            )
        pairs = list(zip(entries, mechanisms))
        if given is None:
            return tuple(projection(n, "attention_layer", each.dtype) for n, each in pairs), entries
        shapes = [
            layer.compute_output_shape([None, self._cell.output_size + static_size(x.values, -1)])
            for layer, x in pairs
        ]
        return entries, [tf.dimension_value(shape[-1]) for shape in shapes]

    def _batch_size_checks(self, batch_size: Any, error_message: str) -> list[Any]:
        return [
            tf.assert_equal(batch_size, each.batch_size, message=error_message)
            for each in self._attention_mechanisms
        ]

    def _checked(self, tensors: Any, rows: Any, what: str) -> Any:
        """`tensors`, once it is certain that every memory has `rows` rows."""
        message = (
            f"The memory of {self.name} and {what} have different batch sizes. For a beam search, "
            "tile the memory and the state with tile_batch, and use batch_size * beam_width."
        )
        with tf.control_dependencies(self._batch_size_checks(rows, message)):
            return nest.map_structure(tf.identity, tensors)

    def _item_or_tuple(self, seq: Iterable[Any]) -> Any:
        items = tuple(seq)
        return items if self._is_multi else items[0]

    def _state(self, cell_state: Any, attention: Any, time: Any, rows: Iterable[Any]) -> Any:
        """Each of `rows` is one mechanism's alignments, history and state."""
        columns = map(self._item_or_tuple, zip(*rows))
        return AttentionWrapperState(cell_state, attention, time, *columns)

    @property
    def output_size(self) -> Any:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> Any:
        rows = [
            (x.alignments_size, x.alignments_size if self._alignment_history else (), x.state_size)
            for x in self._attention_mechanisms
        ]
        scalar = tf.TensorShape([])
        return self._state(self._cell.state_size, self._attention_layer_size, scalar, rows)

    def zero_state(self, batch_size: Any, dtype: Any) -> Any:
        def start(mechanism: Any) -> tuple[Any, Any, Any]:
            alignments, history = mechanism.initial_alignments(batch_size, dtype), ()
            if self._alignment_history:
                history = tf.TensorArray(dtype, 0, True, element_shape=alignments.shape)
            return alignments, history, mechanism.initial_state(batch_size, dtype)

        with tf.name_scope(f"{type(self).__name__}ZeroState", values=[batch_size]):
            inner = self._initial_cell_state
            if inner is None:
                inner = self._cell.zero_state(batch_size, dtype)
            return self._state(
                self._checked(inner, batch_size, "the zero state"),
                zero_state_tensors(self._attention_layer_size, batch_size, dtype),
                tf.zeros([], tf.int32),
                map(start, self._attention_mechanisms),
            )

    def call(self, inputs: Any, state: Any) -> tuple[Any, Any]:
        if not isinstance(state, AttentionWrapperState):
            raise TypeError(
                f"The state must be an AttentionWrapperState, not {type(state).__name__}. "
                "Use zero_state(...).clone(cell_state=...)."
            )
        output, inner = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        output = self._checked(output, size(output, 0), "the cell's output")
        pasts: Any = [(state.attention_state, state.alignment_history)]
        if self._is_multi:
            pasts = zip(*pasts[0])
        attentions, rows = [], []
        for index, (previous, history) in enumerate(pasts):
            layer = self._attention_layers[index] if self._attention_layers else None
            attention, alignments, following = compute_attention(
                self._attention_mechanisms[index], output, previous, layer
            )
            history = history.write(state.time, alignments) if self._alignment_history else ()
            attentions.append(attention)
            rows.append((alignments, history, following))
        attention = tf.concat(attentions, 1)
        state = self._state(inner, attention, state.time + 1, rows)
        return attention if self._output_attention else output, state
