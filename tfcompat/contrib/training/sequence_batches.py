"""`batch_sequences_with_states`: a state saver with padding, sparse tensors and its own threads."""

from __future__ import annotations

import numbers
from typing import Mapping

from tfcompat.adapters.tensors import after
from tfcompat.backend import ops, tf
from tfcompat.contrib.training.queueing import add_runner, require_graph
from tfcompat.contrib.training.state_saver import (
    NextQueuedSequenceBatch,
    SequenceQueueingStateSaver,
)
from tfcompat.types import SparseTensor, Tensor, TensorLike

_KEY_SUFFIXES = 10**8


def batch_sequences_with_states(
    input_key: TensorLike,
    input_sequences: Mapping[str, TensorLike],
    input_context: Mapping[str, TensorLike],
    input_length: TensorLike,
    initial_states: Mapping[str, TensorLike],
    num_unroll: int,
    batch_size: TensorLike,
    num_threads: int = 3,
    capacity: int = 1000,
    allow_small_batch: bool = True,
    pad: bool = True,
    make_keys_unique: bool = False,
    make_keys_unique_seed: int | None = None,
    name: str | None = None,
) -> NextQueuedSequenceBatch:
    """Batches of `num_unroll` steps of each sequence, with the states that earlier steps left."""
    require_graph("batch_sequences_with_states")
    with ops.name_scope(name, "batch_sequences_with_states"):
        sequences, context = _converted(input_sequences), _converted(input_context)
        if pad:
            length, sequences = _padded(sequences, num_unroll)
            input_length = length if input_length is None else input_length
        if make_keys_unique:
            suffix = tf.random_uniform([], 0, _KEY_SUFFIXES, tf.int32, make_keys_unique_seed)
            input_key = tf.string_join([input_key, tf.as_string(suffix)])
        # The barrier takes dense tensors only, so sparse ones travel serialised.
        saver = SequenceQueueingStateSaver(
            batch_size,
            num_unroll,
            input_length,
            input_key,
            {**sequences, **{k: tf.serialize_many_sparse(v) for k, v in _sparse(sequences)}},
            {**context, **{k: tf.serialize_sparse(v) for k, v in _sparse(context)}},
            initial_states,
            capacity,
            allow_small_batch,
        )
        ready = tf.cast(saver.barrier.ready_size(), tf.float32)
        tf.summary.scalar(f"queue/{saver.barrier.name}/ready_segment_batches_", ready)
        add_runner(saver, [saver.prefetch_op] * num_threads)

        batch = saver.next_batch
        for key, given in _sparse(context):
            batch.context[key] = tf.deserialize_many_sparse(batch.context[key], given.dtype)
        for key, given in _sparse(sequences):
            steps = tf.reshape(batch.sequences[key], [-1, 3])
            steps = tf.deserialize_many_sparse(steps, given.dtype)
            # Even a short last batch has the full size in its sparse sequences.
            front = tf.cast(tf.stack([batch_size, num_unroll]), tf.int64)
            step, within = steps.indices[:, :1], steps.indices[:, 1:]
            batch.sequences[key] = tf.SparseTensor(
                tf.concat([step // num_unroll, step % num_unroll, within], 1),
                steps.values,
                tf.concat([front, steps.dense_shape[1:]], 0),
            )
        return batch


def _converted(given: Mapping[str, TensorLike]) -> dict[str, Tensor]:
    return {key: tf.convert_to_tensor_or_sparse_tensor(value) for key, value in given.items()}


def _sparse(tensors: Mapping[str, Tensor]) -> list[tuple[str, SparseTensor]]:
    return [(key, value) for key, value in tensors.items() if isinstance(value, tf.SparseTensor)]


def _padded(sequences: Mapping[str, Tensor], unroll: int) -> tuple[Tensor, dict[str, Tensor]]:
    """The sequences' own length, and the sequences, extended to a multiple of `unroll`."""
    if not isinstance(unroll, numbers.Integral):
        raise ValueError(f"Padding needs an integer for `num_unroll`, not {unroll!r}.")
    if not sequences:
        return 0, {}
    sparse = dict(_sparse(sequences))
    dense = {key: value for key, value in sequences.items() if key not in sparse}
    lengths = tf.stack([tf.shape(value)[0] for value in (dense or sparse).values()])
    length = tf.reduce_max(lengths)
    if dense:
        agree = tf.Assert(tf.reduce_all(tf.equal(lengths, length)), ["Unequal lengths:", lengths])
        length = after([agree], length)
    missing = -length % unroll
    padded = {}
    for key, value in dense.items():
        filler = tf.zeros(tf.concat([[missing], tf.shape(value)[1:]], 0), value.dtype)
        padded[key] = tf.concat([value, filler], 0)
    for key, value in sparse.items():
        shape = tf.concat([[tf.cast(length + missing, tf.int64)], value.dense_shape[1:]], 0)
        padded[key] = tf.SparseTensor(value.indices, value.values, shape)
    return length, padded
