"""The cell that reads a memory through attention at each step."""

from __future__ import annotations

import collections
from typing import Any, Callable, Iterable, Sequence

from tfcompat.adapters.tensors import after
from tfcompat.backend import nest, tf
from tfcompat.companions.cells import RNNCell, assert_like_rnncell, zero_state_tensors
from tfcompat.contrib.rnn.shapes import size, static_size
from tfcompat.contrib.seq2seq.attention import AttentionMechanism, projection
from tfcompat.types import Cell, DType, Layer, Operation, Sizes, Structure, Tensor, TensorLike


class AttentionWrapperState(
    collections.namedtuple(
        "AttentionWrapperState",
        "cell_state attention time alignments alignment_history attention_state",
    )
):
    """With a list of mechanisms, each of the last three fields is a tuple."""

    def clone(self, **kwargs: object) -> AttentionWrapperState:
        """A copy with some fields replaced, by tensors that must have the same shapes."""
        return nest.map_structure(_shaped_like, self, self._replace(**kwargs))


def _shaped_like(old: object, new: object) -> object:
    if new is old or not (isinstance(old, tf.Tensor) and isinstance(new, tf.Tensor)):
        return new
    if old.shape.is_fully_defined():
        return tf.ensure_shape(new, old.shape)
    message = "`clone` was given a tensor of another shape than the one that it replaces."
    return after([tf.assert_equal(tf.shape(old), tf.shape(new), message=message)], new)


def compute_attention(
    attention_mechanism: Any,
    cell_output: Tensor,
    attention_state: Structure,
    attention_layer: Layer | None,
) -> tuple[Tensor, Tensor, Tensor]:
    """One mechanism's attention, alignments and next state."""
    alignments, state = attention_mechanism(cell_output, state=attention_state)
    attention = tf.squeeze(tf.matmul(alignments[:, None], attention_mechanism.values), [1])
    if attention_layer is not None:
        attention = attention_layer(tf.concat([cell_output, attention], 1))
    return attention, alignments, state


def _listed(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


def _beside(inputs: Structure, attention: Tensor) -> Tensor:
    return tf.concat([inputs, attention], -1)


class AttentionWrapper(RNNCell):
    """Feeds `cell` its last attention, and queries one or more mechanisms with its output."""

    def __init__(
        self,
        cell: Cell,
        attention_mechanism: AttentionMechanism | Sequence[AttentionMechanism],
        attention_layer_size: int | Sequence[int] | None = None,
        alignment_history: bool = False,
        cell_input_fn: Callable[[Tensor, Tensor], Tensor] | None = None,
        output_attention: bool = True,
        initial_cell_state: Structure | None = None,
        name: str | None = None,
        attention_layer: Layer | Sequence[Layer] | None = None,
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

    def _layers_and_widths(
        self, sizes: int | Sequence[int] | None, given: Layer | Sequence[Layer] | None
    ) -> tuple[Sequence[Layer] | None, Iterable[int]]:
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

    def _batch_size_checks(self, batch_size: TensorLike, error_message: str) -> list[Operation]:
        return [
            tf.assert_equal(batch_size, each.batch_size, message=error_message)
            for each in self._attention_mechanisms
        ]

    def _checked(self, tensors: Structure, rows: TensorLike, what: str) -> Structure:
        """`tensors`, once it is certain that every memory has `rows` rows."""
        message = (
            f"The memory of {self.name} and {what} have different batch sizes. For a beam search, "
            "tile the memory and the state with tile_batch, and use batch_size * beam_width."
        )
        with tf.control_dependencies(self._batch_size_checks(rows, message)):
            return nest.map_structure(tf.identity, tensors)

    def _item_or_tuple(self, seq: Iterable[Structure]) -> Structure:
        items = tuple(seq)
        return items if self._is_multi else items[0]

    def _state(
        self,
        cell_state: Structure,
        attention: Structure,
        time: Structure,
        rows: Iterable[Sequence[Structure]],
    ) -> AttentionWrapperState:
        """Each of `rows` is one mechanism's alignments, history and state."""
        columns = map(self._item_or_tuple, zip(*rows))
        return AttentionWrapperState(cell_state, attention, time, *columns)

    @property
    def output_size(self) -> Sizes:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> Sizes:
        rows = [
            (x.alignments_size, x.alignments_size if self._alignment_history else (), x.state_size)
            for x in self._attention_mechanisms
        ]
        scalar = tf.TensorShape([])
        return self._state(self._cell.state_size, self._attention_layer_size, scalar, rows)

    def zero_state(self, batch_size: TensorLike, dtype: DType) -> Structure:
        def start(mechanism: Any) -> tuple[Tensor, Structure, Structure]:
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

    def call(self, inputs: Structure, state: Structure) -> tuple[Tensor, AttentionWrapperState]:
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
