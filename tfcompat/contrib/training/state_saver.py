"""Cuts long sequences into segments, and hands each segment the state that the one before left.

Segments wait in a barrier under the key "00001_of_00003:key". One is complete, and can join a
batch, once its states are there too.
"""

from __future__ import annotations

import collections
from typing import Mapping

from tfcompat.adapters.tensors import after
from tfcompat.backend import constant_value, ops, private, tf
from tfcompat.contrib.training.queueing import require_graph
from tfcompat.types import DType, Operation, Tensor, TensorLike


def _named_tensors(
    label: str, given: Mapping[str, TensorLike], needs_one: bool, first_fixed_axis: int = 0
) -> dict[str, Tensor]:
    if not isinstance(given, dict) or not all(isinstance(name, str) for name in given):
        raise TypeError(f"`{label}` must be a dictionary with strings for keys.")
    if needs_one and not given:
        raise ValueError(f"`{label}` needs at least one entry.")
    tensors = collections.OrderedDict()
    for name in sorted(given):
        tensors[name] = tf.convert_to_tensor(given[name])
        if ":" in name:
            raise ValueError(f"The keys of `{label}` cannot contain a colon: {name!r}.")
        if not tensors[name].shape[first_fixed_axis:].is_fully_defined():
            raise ValueError(f"{label}[{name!r}] needs a static shape, not {tensors[name].shape}.")
    return tensors


def _scalar(label: str, value: TensorLike, dtype: DType) -> Tensor:
    value = tf.convert_to_tensor(value)
    if value.dtype != dtype:
        raise TypeError(f"`{label}` must be of type {dtype.name}, not {value.dtype.name}.")
    return tf.ensure_shape(value, [])


class NextQueuedSequenceBatch:
    """A batch of segments. Run `save_state` for every state, or their successors never come."""

    def __init__(self, state_saver: SequenceQueueingStateSaver) -> None:
        self._state_saver = state_saver
        self.insertion_index, self.key, values = state_saver.barrier.take_many(
            state_saver.batch_size, state_saver._allow_small_batch
        )
        groups: dict[str, dict[str, Tensor]] = collections.defaultdict(collections.OrderedDict)
        for (group, name), value in zip(state_saver._columns, values):
            groups[group][name] = value
        self.context, self.sequences = groups["context"], groups["sequence"]
        about = groups["segment"]
        self.length, self.total_length = about["length"], about["total_length"]
        self.sequence, self.sequence_count = about["number"], about["count"]
        self.next_key = about["next_key"]
        self.batch_size = tf.size(self.length)
        self._continues = self.sequence + 1 < self.sequence_count
        # Reading a state makes room for as many new sequences as end in this batch.
        ended = self.batch_size - tf.reduce_sum(tf.cast(self._continues, tf.int32))
        with tf.control_dependencies([state_saver._capacity_queue.dequeue_many(ended)]):
            self._states = {name: tf.identity(value) for name, value in groups["state"].items()}

    def state(self, state_name: str) -> Tensor:
        return self._states[state_name]

    def save_state(self, state_name: str, value: TensorLike, name: str | None = None) -> Operation:
        """An op that passes `value` to the next segment of each sequence."""
        saver, before = self._state_saver, self._states[state_name]
        with ops.name_scope(name, "InputQueueingStateSaver_SaveState", [value]):
            with ops.colocate_with(saver._capacity_queue.queue_ref):
                value = tf.ensure_shape(value, before.shape)
                keys = tf.boolean_mask(self.next_key, self._continues)
                return saver._insert(
                    "state", state_name, keys, tf.boolean_mask(value, self._continues)
                )


class SequenceQueueingStateSaver:
    """Takes one sequence each time that `prefetch_op` runs, and offers `next_batch`."""

    def __init__(
        self,
        batch_size: TensorLike,
        num_unroll: int,
        input_length: TensorLike,
        input_key: TensorLike,
        input_sequences: Mapping[str, TensorLike],
        input_context: Mapping[str, TensorLike],
        initial_states: Mapping[str, TensorLike],
        capacity: int | None = None,
        allow_small_batch: bool = False,
        name: str | None = None,
    ) -> None:
        require_graph("SequenceQueueingStateSaver")
        known_size = constant_value(batch_size) if tf.is_tensor(batch_size) else batch_size
        if capacity is not None and known_size is not None and capacity < known_size:
            raise ValueError(f"A capacity of {capacity} cannot fill a batch of {known_size}.")
        self.batch_size, self.num_unroll = batch_size, num_unroll
        self._allow_small_batch = allow_small_batch
        self._next_batch: NextQueuedSequenceBatch | None = None
        room = -1 if capacity is None else capacity
        self._capacity_queue = tf.FIFOQueue(room, [tf.int32], [[]])
        with ops.colocate_with(self._capacity_queue.queue_ref):
            with ops.name_scope(name, "InputQueueingStateSaver") as self.name:
                key = _scalar("input_key", input_key, tf.string)
                if capacity is not None and known_size is None:
                    key = after([tf.assert_less_equal(batch_size, capacity)], key)
                keys, rows = self._segments(
                    key,
                    _scalar("input_length", input_length, tf.int32),
                    _named_tensors("input_sequences", input_sequences, True, first_fixed_axis=1),
                    _named_tensors("input_context", input_context, False),
                )
                states = _named_tensors("initial_states", initial_states, True)
                first = {("state", name): value[tf.newaxis] for name, value in states.items()}
                columns = {**rows, **first}
                self._columns = list(columns)
                self.barrier = private.Barrier(
                    [each.dtype for each in columns.values()],
                    [each.shape[1:] for each in columns.values()],
                )
                # An input that fails or ends must not leave some of its columns behind.
                with tf.control_dependencies(list(rows.values())):
                    inserts = [self._insert(*at, keys, value) for at, value in rows.items()]
                # A sequence can start only when its segments are in, and it has been given room.
                with tf.control_dependencies([*inserts, self._capacity_queue.enqueue(0)]):
                    starts = [self._insert(*at, keys[:1], value) for at, value in first.items()]
                self.prefetch_op = tf.group(*starts, name="StateSaverPrefetchGroup")

    def _segments(
        self,
        key: Tensor,
        length: Tensor,
        sequences: Mapping[str, Tensor],
        context: Mapping[str, Tensor],
    ) -> tuple[Tensor, dict[tuple[str, str], Tensor]]:
        """The keys of one sequence's segments, and every column but the states: a row each."""
        unroll = self.num_unroll
        steps = tf.stack([tf.shape(each)[0] for each in sequences.values()])
        is_even = tf.reduce_all(tf.equal(steps, steps[0])) & tf.equal(steps[0] % unroll, 0)
        checks = [
            tf.Assert(
                is_even & (steps[0] > 0),
                [f"The sequences must share a length that {unroll} divides. Try pad=True.", steps],
            ),
            tf.Assert(length <= steps[0], ["The length exceeds the sequences:", length, steps]),
        ]
        with tf.control_dependencies(checks):
            count = tf.identity(steps[0] // unroll)
        number = tf.range(count)
        position, total = (tf.as_string(each, width=5, fill="0") for each in (number, count))
        keys = position + "_of_" + total + ":" + key
        rows = {
            ("segment", "length"): tf.clip_by_value(length - unroll * number, 0, unroll),
            ("segment", "total_length"): tf.fill([count], length),
            ("segment", "next_key"): tf.concat([keys[1:], ["STOP:" + key]], 0),
            ("segment", "number"): number,
            ("segment", "count"): tf.fill([count], count),
        }
        for name, value in sequences.items():
            rows["sequence", name] = tf.reshape(value, [count, unroll, *value.shape.as_list()[1:]])
        for name, value in context.items():
            rows["context", name] = tf.gather(value[tf.newaxis], tf.zeros_like(number))
        return keys, rows

    def _insert(self, group: str, name: str, keys: Tensor, values: Tensor) -> Operation:
        return self.barrier.insert_many(self._columns.index((group, name)), keys, values)

    @property
    def next_batch(self) -> NextQueuedSequenceBatch:
        if self._next_batch is None:
            with ops.name_scope(self.name):
                self._next_batch = NextQueuedSequenceBatch(self)
        return self._next_batch

    def close(self, cancel_pending_enqueues: bool = False, name: str | None = None) -> Operation:
        with ops.name_scope(name, "SQSSClose") as scope:
            # Closing never returns for a barrier that is already closed, with nothing incomplete.
            is_done = self._capacity_queue.is_closed() & (self.barrier.incomplete_size() < 1)
            closing = tf.cond(
                is_done, tf.no_op, lambda: self.barrier.close(cancel_pending_enqueues)
            )
            with tf.control_dependencies([closing]):
                return tf.group(self._capacity_queue.close(cancel_pending_enqueues), name=scope)
