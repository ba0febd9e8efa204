"""Recurrent layers that take a whole time-major sequence, as a tensor or a list of steps."""

from __future__ import annotations

import abc

from tfcompat.backend import tf
from tfcompat.types import Cell, DType, Scope, Structure, Tensor, TensorLike


class FusedRNNCell(metaclass=abc.ABCMeta):
    """The interface of a layer that takes all the steps at once."""

    @abc.abstractmethod
    def __call__(
        self,
        inputs: Tensor | list[Tensor],
        initial_state: Structure | None = None,
        dtype: DType | None = None,
        sequence_length: TensorLike | None = None,
        scope: Scope | None = None,
    ) -> tuple[Tensor | list[Tensor], Structure]:
        """The outputs, in the form of `inputs`, and the final state."""


class FusedRNNCellAdaptor(FusedRNNCell):
    """Runs an ordinary cell over all the steps."""

    def __init__(self, cell: Cell, use_dynamic_rnn: bool = False) -> None:
        self._cell = cell
        self._use_dynamic_rnn = use_dynamic_rnn

    def __call__(
        self,
        inputs: Tensor | list[Tensor],
        initial_state: Structure | None = None,
        dtype: DType | None = None,
        sequence_length: TensorLike | None = None,
        scope: Scope | None = None,
    ) -> tuple[Tensor | list[Tensor], Structure]:
        options = dict(
            initial_state=initial_state, dtype=dtype, sequence_length=sequence_length, scope=scope
        )
        if self._use_dynamic_rnn:
            steps = _in_form(inputs, as_list=False)
            outputs, state = tf.nn.dynamic_rnn(self._cell, steps, time_major=True, **options)
        else:
            outputs, state = tf.nn.static_rnn(self._cell, _in_form(inputs, as_list=True), **options)
        return _in_form(outputs, isinstance(inputs, list)), state


def _in_form(steps: Tensor | list[Tensor], as_list: bool) -> Tensor | list[Tensor]:
    if isinstance(steps, list) == as_list:
        return steps
    return tf.unstack(steps) if as_list else tf.stack(steps)


class TimeReversedFusedRNN(FusedRNNCell):
    """Runs a fused cell from the end of each sequence to its start."""

    def __init__(self, cell: FusedRNNCell) -> None:
        self._cell = cell

    def __call__(
        self,
        inputs: Tensor | list[Tensor],
        initial_state: Structure | None = None,
        dtype: DType | None = None,
        sequence_length: TensorLike | None = None,
        scope: Scope | None = None,
    ) -> tuple[Tensor | list[Tensor], Structure]:
        options = dict(
            initial_state=initial_state, dtype=dtype, sequence_length=sequence_length, scope=scope
        )
        outputs, state = self._cell(self._reverse(inputs, sequence_length), **options)
        return self._reverse(outputs, sequence_length), state

    def _reverse(
        self, t: Tensor | list[Tensor], lengths: TensorLike | None
    ) -> Tensor | list[Tensor]:
        # As in 1.13.1, a list is reversed whole, whatever the lengths.
        if isinstance(t, list) or lengths is None:
            return t[::-1]
        return tf.reverse_sequence(t, lengths, seq_axis=0, batch_axis=1)
