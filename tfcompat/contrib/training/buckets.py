"""Batches whose members all come from one bucket.

Each bucket has a queue of examples. Threads move whole batches from those to one last queue.
"""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import constant_value, ops, private, tf
from tfcompat.contrib.training.queueing import add_runner, require_graph
from tfcompat.inputs.queues.buckets import Bucketing
from tfcompat.types import Operation, Queue, Shape, Structure, Tensor, TensorLike

# These give `tensors`, `shapes` and sparse tensors the meaning that they have in `tf.train.batch`.


def bucket(
    tensors: Structure,
    which_bucket: TensorLike,
    batch_size: TensorLike | Sequence[TensorLike],
    num_buckets: int,
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: Sequence[int] | None = None,
    shapes: Sequence[Shape] | None = None,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: TensorLike = True,
    shared_name: str | None = None,
    name: str | None = None,
) -> tuple[Tensor, Structure]:
    """The number of a bucket, and a batch of the `tensors` that `which_bucket` sent there."""
    require_graph("bucket")
    has_one_size = not isinstance(batch_size, (list, tuple))
    sizes = [batch_size] * num_buckets if has_one_size else batch_size
    capacities = [capacity] * num_buckets if bucket_capacities is None else bucket_capacities
    for label, given in (("batch_size", sizes), ("bucket_capacities", capacities)):
        if len(given) != num_buckets:
            raise ValueError(f"`{label}` has {len(given)} entries for {num_buckets} buckets.")
    parts = private.batching_as_tensor_list(tensors)
    if not parts:
        raise ValueError("`tensors` is empty, so there is nothing to put in buckets.")

    with ops.name_scope(name, "bucket", parts):
        keep = private.batching_validate_keep_input(keep_input, False)
        parts, sparse_info = private.batching_store_sparse_tensors(
            private.batching_validate(parts), False, keep
        )
        sizes = [tf.convert_to_tensor(size, tf.int32, name="batch_size") for size in sizes]
        types, shapes = (
            private.batching_dtypes([parts]),
            private.batching_shapes([parts], shapes, False),
        )
        queues = [
            (tf.PaddingFIFOQueue if dynamic_pad else tf.FIFOQueue)(
                room,
                types,
                shapes,
                shared_name=None if shared_name is None else f"{shared_name}_{number}",
                name=f"bucket_queue_{number}",
            )
            for number, room in enumerate(capacities)
        ]
        rows = constant_value(sizes[0]) if has_one_size and not allow_smaller_final_batch else None
        batches = tf.PaddingFIFOQueue(
            capacity,
            [tf.int32, *types],
            [[], *(tf.TensorShape([rows]).concatenate(shape) for shape in queues[0].shapes)],
            shared_name=shared_name,
            name="top_queue",
        )
        movers = [
            batches.enqueue([number, *_take(queue, size, allow_smaller_final_batch)])
            for number, (queue, size) in enumerate(zip(queues, sizes))
        ]
        movers[0].moves_a_bucket = True
        _run_until_closing(movers, [batches])
        chosen = tf.convert_to_tensor(which_bucket, tf.int32, name="which_bucket")
        route = _route(parts, chosen, keep, queues)
        _run_until_closing([route] * num_threads, queues)

        size = batches.size()
        route.buckets = Bucketing([*parts, chosen], keep, queues[0], sizes, movers, size, capacity)
        waiting = tf.cast(size, tf.float32)
        for queue in queues:
            tf.summary.scalar(f"bucket/{queue.name}/size", waiting)
        tf.summary.scalar(f"bucket/{batches.name}/fraction_of_{capacity}_full", waiting / capacity)

        number, *batch = batches.dequeue(name="dequeue_top")
        batch = private.batching_restore_sparse_tensors(
            batch if batch[1:] else batch[0], sparse_info
        )
        return number, private.batching_as_original_type(tensors, batch)


def _take(queue: Queue, size: Tensor, may_be_short: bool) -> list[Tensor]:
    batch = queue.dequeue_up_to(size) if may_be_short else queue.dequeue_many(size)
    return list(batch) if isinstance(batch, (list, tuple)) else [batch]


def _route(parts: list[Tensor], chosen: Tensor, keep: Tensor, queues: Sequence[Queue]) -> Operation:
    """An op that offers one example to the chosen queue. With no such queue, it is dropped."""

    def offer(number: int) -> Operation:
        is_wanted = tf.logical_and(keep, tf.equal(chosen, number))
        return tf.cond(is_wanted, lambda: queues[number].enqueue(parts), tf.no_op)

    return tf.group(*map(offer, range(len(queues))), name="group_enqueues")


def _run_until_closing(enqueues: Sequence[Operation], filled: Sequence[Queue]) -> None:
    add_runner(
        filled[0],
        enqueues,
        close_op=tf.group(*[queue.close() for queue in filled]),
        cancel_op=tf.group(*[queue.close(cancel_pending_enqueues=True) for queue in filled]),
    )


def bucket_by_sequence_length(
    input_length: TensorLike,
    tensors: Structure,
    batch_size: TensorLike | Sequence[TensorLike],
    bucket_boundaries: Sequence[int],
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: Sequence[int] | None = None,
    shapes: Sequence[Shape] | None = None,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: TensorLike = True,
    shared_name: str | None = None,
    name: str | None = None,
) -> tuple[Tensor, Structure]:
    """A batch of lengths that lie between two neighbouring boundaries, and of their `tensors`."""
    require_graph("bucket_by_sequence_length")
    _check_boundaries(bucket_boundaries)
    parts = private.batching_as_tensor_list(tensors)
    with ops.name_scope(name, "bucket_by_sequence_length", [input_length, *parts]):
        length = tf.convert_to_tensor(input_length, tf.int32, name="input_length")
        passed = tf.less_equal(tf.constant(bucket_boundaries, tf.int32), length)
        _, (lengths, *batch) = bucket(
            [length, *parts],
            tf.reduce_sum(tf.cast(passed, tf.int32)),
            batch_size,
            len(bucket_boundaries) + 1,
            num_threads,
            capacity,
            bucket_capacities,
            None if shapes is None else [[], *shapes],
            dynamic_pad,
            allow_smaller_final_batch,
            keep_input,
            shared_name,
        )
        return lengths, private.batching_as_original_type(tensors, batch)


def _check_boundaries(boundaries: Sequence[int]) -> None:
    if not isinstance(boundaries, (list, tuple)):
        raise TypeError(f"`bucket_boundaries` must be a list or a tuple, not {boundaries!r}.")
    if len(boundaries) > 1 and not all(isinstance(each, int) for each in boundaries):
        raise TypeError(f"`bucket_boundaries` must hold integers: {boundaries}.")
    if not boundaries or list(boundaries) != sorted(set(boundaries)):
        raise ValueError(f"`bucket_boundaries` must be one or more rising lengths: {boundaries}.")
