"""LSTMs that also recur along their input, over windows of `feature_size` frequencies.

As in 1.13.1, their `initializer` has no effect.
"""

from __future__ import annotations

import collections
from typing import Any, Iterator, NamedTuple, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments, field, keep_arguments
from tfcompat.contrib.rnn.base import SizedCell, clipped, diagonals, lstm_update
from tfcompat.contrib.rnn.linear import joined, sharded_matrix, zero_vector
from tfcompat.contrib.rnn.shapes import depth, size
from tfcompat.types import DType, Initializer, Reuse, Structure, Tensor, Variable


class _FrequencyCell(SizedCell):
    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Initializer | None = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: Any = None,
        frequency_skip: Any = 1,
        reuse: Reuse = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        keep_arguments(locals())
        self._num_units = self._output_size = num_units
        self._state_size = 2 * num_units

    def _starts(self, first: int, end: int) -> range:
        return range(first, end - self._feature_size + 1, self._frequency_skip)

    def _window(self, inputs: Tensor, start: int) -> Tensor:
        return tf.slice(inputs, [0, start], [-1, self._feature_size])

    def _add_affine(self, suffix: str, gates: int, dtype: DType) -> tuple[Tensor, Tensor]:
        """The kernel and bias over a window and the outputs before it in time and frequency."""
        shape = [self._feature_size + 2 * self._num_units, gates * self._num_units]
        kernel = sharded_matrix(f"W{suffix}", shape, dtype, self._num_unit_shards)
        return kernel, zero_vector(f"B{suffix}", shape[1], dtype)

    def _pair(self, state: Structure, index: int) -> list[Tensor]:
        """One window's memory and output, out of a state that is one matrix."""
        width = 2 * self._num_units
        return tf.split(tf.slice(state, [0, index * width], [-1, width]), 2, 1)

    def _zeros(self, inputs: Tensor) -> Tensor:
        return tf.zeros([size(inputs, 0), self._num_units], inputs.dtype)

    def _clip(self, memory: Tensor) -> Tensor:
        return clipped(memory, self._cell_clip)


class TimeFreqLSTMCell(_FrequencyCell):
    """One LSTM for all the windows. Its declared sizes are those of one window."""

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        kernel, bias = self._add_affine("", 4, inputs.dtype)
        names = "W_F_diag W_I_diag W_O_diag" if self._use_peepholes else ""
        peepholes = diagonals(names, self._num_units, inputs.dtype)
        below, states = self._zeros(inputs), []
        for index, start in enumerate(self._starts(0, depth(inputs.shape))):
            memory, before = self._pair(state, index)
            seen = joined([self._window(inputs, start), before, below])
            gates = tf.split(tf.nn.xw_plus_b(seen, kernel, bias), 4, 1)
            memory, below = lstm_update(
                gates, memory, self._forget_bias, peepholes=peepholes, settle=self._clip
            )
            states += [memory, below]
        return joined(states[1::2]), joined(states)


class _Axis(NamedTuple):
    """The weights of a grid's LSTM along frequency or along time."""

    affine: tuple[Tensor, Tensor]
    # For each gate's letter, its weights on the frequency memory and on the time memory.
    peepholes: dict[str, list[Variable]]


class GridLSTMCell(_FrequencyCell):
    """Two LSTMs, one along time and one along frequency, for each block of windows."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        share_time_frequency_weights: bool = False,
        cell_clip: float | None = None,
        initializer: Initializer | None = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: Any = None,
        frequency_skip: Any = None,
        num_frequency_blocks: Sequence[int] | None = None,
        start_freqindex_list: Sequence[int] | None = None,
        end_freqindex_list: Any = None,
        couple_input_forget_gates: bool = False,
        state_is_tuple: bool = True,
        reuse: Reuse = None,
    ) -> None:
        if num_frequency_blocks is None:
            raise ValueError("`num_frequency_blocks` must list the windows in each block.")
        super().__init__(num_units, reuse=reuse)
        keep_arguments(locals())
        self._total_blocks = sum(map(int, num_frequency_blocks))
        self._state_size = self._output_size = 2 * num_units * self._total_blocks
        self._state_tuple_type: Any = None
        if state_is_tuple:
            self._name_states("GridLSTMStateTuple", [""])

    state_tuple_type = field("state_tuple_type")

    def _name_states(self, type_name: str, directions: list[str]) -> None:
        fields = [
            field
            for direction in directions
            for block, count in enumerate(self._num_frequency_blocks)
            for index in range(count)
            for field in _fields(direction, index, block)
        ]
        self._state_tuple_type = collections.namedtuple(type_name, fields)  # type: ignore[misc]
        self._state_size = self._state_tuple_type(*[self._num_units] * len(fields))
        self._output_size = self._num_units * len(fields)

    def _make_tf_features(self, input_feat: Tensor, slice_offset: int = 0) -> list[list[Tensor]]:
        """The windows of each block, moved along by `slice_offset` into zeros."""
        firsts = self._start_freqindex_list or [0]
        ends = self._end_freqindex_list if self._start_freqindex_list else [depth(input_feat.shape)]
        blocks = [self._starts(first, end) for first, end in zip(firsts, ends)]
        counts, declared = [len(block) for block in blocks], list(self._num_frequency_blocks)
        if len(firsts) != len(ends) or counts != declared:
            raise ValueError(
                f"Blocks from {list(firsts)} to {list(ends)} have {counts} windows, "
                f"but `num_frequency_blocks` is {declared}."
            )
        right = max(slice_offset, 0)
        if slice_offset:
            input_feat = tf.pad(input_feat, [[0, 0], [right - slice_offset, right]])
        return [[self._window(input_feat, start + right) for start in block] for block in blocks]

    def _axes(self, block: int, dtype: DType) -> list[_Axis]:
        letters = "IO" if self._couple_input_forget_gates else "FIO"
        names = ["freq"] if self._share_time_frequency_weights else ["freq", "time"]
        affines = [self._add_affine(f"_{x[0]}_{block}", len(letters) + 1, dtype) for x in names]

        def peepholes(axis: str, letter: str) -> list[Variable]:
            stem = f"W_{letter}_diag_{axis}"
            return diagonals(f"{stem}f_{block} {stem}t_{block}", self._num_units, dtype)

        axes = [
            _Axis(affine, {x: peepholes(axis, x) for x in letters if self._use_peepholes})
            for axis, affine in zip(names, affines)
        ]
        return [axes[0], axes[-1]]

    def _advance(
        self, axes: list[_Axis], seen: Tensor, memories: Sequence[Tensor]
    ) -> tuple[list[Tensor], list[Tensor]]:
        """The new memories and outputs at one window, along frequency and then time."""

        def gate(axis: _Axis, letter: str, logits: Tensor, peeped: Sequence[Tensor]) -> Tensor:
            for weight, memory in zip(axis.peepholes.get(letter, ()), peeped):
                logits += weight * memory
            return tf.sigmoid(logits)

        updated, emits = [], []
        for axis, memory in zip(axes, memories):
            logits = tf.nn.xw_plus_b(seen, *axis.affine)
            count = 3 if self._couple_input_forget_gates else 4
            admit, candidate, *forget, emit = tf.split(logits, count, 1)
            admit = gate(axis, "I", admit, memories)
            keep = gate(axis, "F", forget[0] + self._forget_bias, memories) if forget else 1 - admit
            updated.append(self._clip(keep * memory + admit * tf.tanh(candidate)))
            emits.append(emit)
        return updated, [
            gate(axis, "O", emit, updated) * tf.tanh(memory)
            for axis, emit, memory in zip(axes, emits, updated)
        ]

    def _sweep(
        self, blocks: list[list[Tensor]], state: Structure, direction: str = ""
    ) -> Iterator[tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]]:
        """The outputs and the next state of each window."""
        for block, windows in enumerate(blocks):
            axes = self._axes(block, windows[0].dtype)
            memory_below = below = self._zeros(windows[0])
            for index, window in enumerate(windows):
                if self._state_is_tuple:
                    memory, before = (getattr(state, x) for x in _fields(direction, index, block))
                else:
                    memory, before = self._pair(state, index)
                (memory_below, memory), (below, output) = self._advance(
                    axes, joined([window, before, below]), [memory_below, memory]
                )
                yield (output, below), (memory, output)

    def _result(
        self, windows: list[tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]]
    ) -> tuple[Tensor, Structure]:
        outputs, states = zip(*windows)
        flat = [part for pair in states for part in pair]
        state = self._state_tuple_type(*flat) if self._state_is_tuple else joined(flat)
        return joined(outputs), state

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        return self._result(list(self._sweep(self._make_tf_features(inputs), state)))


def _fields(direction: str, index: int, block: int) -> list[str]:
    return [f"{direction}state_f{index:02}_b{block:02}_{part}" for part in "cm"]


class BidirectionalGridLSTMCell(GridLSTMCell):
    """A grid that goes up the frequencies, and another that comes down."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        share_time_frequency_weights: bool = False,
        cell_clip: float | None = None,
        initializer: Initializer | None = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: Any = None,
        frequency_skip: Any = None,
        num_frequency_blocks: Sequence[int] | None = None,
        start_freqindex_list: Sequence[int] | None = None,
        end_freqindex_list: Any = None,
        couple_input_forget_gates: bool = False,
        backward_slice_offset: int = 0,
        reuse: Reuse = None,
    ) -> None:
        given = arguments(locals())
        del given["backward_slice_offset"]
        super().__init__(**given)
        self._backward_slice_offset = int(backward_slice_offset)
        self._name_states("BidirectionalGridLSTMStateTuple", ["fwd_", "bwd_"])

    def call(self, inputs: Tensor, state: Structure) -> tuple[Tensor, Structure]:
        shifted = self._make_tf_features(inputs, self._backward_slice_offset)
        directions = {"fwd": self._make_tf_features(inputs), "bwd": [x[::-1] for x in shifted]}
        windows: list[tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]] = []
        for name, blocks in directions.items():
            with tf.variable_scope(name):
                windows += self._sweep(blocks, state, f"{name}_")
        return self._result(windows)
