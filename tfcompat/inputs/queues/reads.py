"""Builds the ops that take many records from a source, and keep them in the session."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from tfcompat.backend import nest, tf
from tfcompat.inputs.graph_walk import is_queue
from tfcompat.inputs.queues.hidden import is_hidden
from tfcompat.inputs.queues.runner_analysis import DEQUEUE, NEXT, READ, RunnerAnalysis, takers
from tfcompat.inputs.vectorize.site import copy_op
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Operation, Queue, Shape, Structure, Tensor, TensorFn

_READERS_OF_MANY = ("FixedLengthRecordReaderV2", "TextLineReaderV2", "TFRecordReaderV2")


class Staging(NamedTuple):
    """Ops while they are built, and their names afterwards."""

    # Fed: the number under which a chunk is kept, and how many records to take for it.
    ticket: Tensor
    wanted: Tensor
    # Takes them, and gives how many there were and their size in bytes.
    take: Sequence[Tensor]
    # Gives the chunk, and forgets it.
    records: Sequence[Tensor]
    # For a reader: the last key taken, and its count of records at any time, after the
    # program's own read, and after ours.
    last_key: Tensor = None
    produced: Sequence[Tensor] = ()
    # For records that are taken in a loop. With this fed, `take` takes those before an error.
    loop_end: Tensor = None
    # Where more may have to come from the program: how many can be taken without waiting.
    available: Tensor = None


def has_a_reader_of_many(analysis: RunnerAnalysis) -> bool:
    sources = analysis.sources
    return len(sources) == 1 and sources[0].inputs[0].op.type in _READERS_OF_MANY


def build(analysis: RunnerAnalysis, link: TensorFn) -> tuple[Staging | None, list[Tensor]]:
    """The ops, and the records of a chunk. Those can also be fed, and must be without a source."""
    if not analysis.sources:
        return None, [tf.placeholder(tf.bool, [None])]
    source, *others = analysis.sources
    outputs = [each for op in analysis.sources for each in op.outputs]
    owner, dtypes = source.inputs[0].op, [each.dtype for each in outputs]
    shapes = [[None, *_true_shape(each).as_list()] for each in outputs]
    ticket, wanted = tf.placeholder(tf.int64, []), tf.placeholder(tf.int64, [])
    if has_a_reader_of_many(analysis):
        taken, extras = _read_within_a_file(source, wanted, link)
    elif source.type == DEQUEUE and not others and _has_whole_shapes(owner):
        queue, count = link(owner.outputs[0]), tf.cast(wanted, tf.int32)
        taken = tf.raw_ops.QueueDequeueUpToV2(handle=queue, n=count, component_types=dtypes)
        extras = {}
    else:
        held = tf.FIFOQueue(-1, dtypes, [each[1:] for each in shapes])
        taken, extras = _take_in_a_loop(analysis.sources, held, wanted, link)
    if not (analysis.is_self_driven or has_a_reader_of_many(analysis)):
        extras["available"] = tf.reduce_min([_available(each, link) for each in analysis.upstream])
    place = {"key": ticket, "indices": list(range(len(dtypes))), "dtypes": dtypes}
    place["shared_name"] = f"{analysis.target.name}/chunks"
    with tf.control_dependencies([tf.raw_ops.MapStage(values=list(taken), **place)]):
        take = [tf.shape(taken[0])[0], tf.add_n(list(map(_bytes, taken)))]
    records = tf.raw_ops.MapUnstage(**place)
    staged = map(tf.placeholder_with_default, tf.raw_ops.MapPeek(**place), shapes)
    return Staging(ticket, wanted, take, records, **extras), list(staged)


def release(staging: Staging, after: Sequence[Tensor]) -> Operation:
    """An op that forgets a chunk, unless one of `after` fails."""
    unstage = staging.records[0].op
    with tf.control_dependencies(after):
        return copy_op(unstage, unstage.inputs)


def _read_within_a_file(
    source: Operation, wanted: Tensor, link: TensorFn
) -> tuple[Sequence[Tensor], dict[str, Structure]]:
    """Given a closed queue, the reader opens no file, so we know which file an error is in."""
    reader, no_files = link(source.inputs[0]), tf.FIFOQueue(1, tf.string, [[]])
    with tf.control_dependencies([no_files.close(cancel_pending_enqueues=True)]):
        taken = tf.raw_ops.ReaderReadUpToV2(
            reader_handle=reader, queue_handle=no_files.queue_ref, num_records=wanted
        )
    produced = []
    for read in ([], [tf.identity(link(source.outputs[0]))], [taken[0]]):
        with tf.control_dependencies(read):
            produced.append(tf.raw_ops.ReaderNumRecordsProducedV2(reader_handle=reader))
    return taken, {"last_key": taken[0][-1], "produced": produced}


def _take_in_a_loop(
    sources: Sequence[Operation], held: Queue, wanted: Tensor, link: TensorFn
) -> tuple[Sequence[Tensor], dict[str, Structure]]:
    """Each turn runs all of `sources`, so they stay paired. `held` outlasts an error."""
    handles = [list(map(link, op.inputs)) for op in sources]

    def take_one(at: Tensor) -> Tensor:
        with tf.control_dependencies([at]):
            record = [each for op in map(copy_op, sources, handles) for each in op.outputs]
        with tf.control_dependencies([held.enqueue(record)]):
            return at + 1

    first = tf.zeros([], tf.int64)
    (end,) = nest.flatten(tf.while_loop(lambda at: at < wanted, take_one, [first], None, 1))
    end = tf.identity(end)
    # A control input on `end` itself would run the loop even if that is fed.
    with tf.control_dependencies([tf.negative(end)]):
        count = held.size()
    taken = tf.raw_ops.QueueDequeueManyV2(
        handle=held.queue_ref, n=count, component_types=held.dtypes
    )
    return taken, {"loop_end": end}


def _available(queue: Operation, link: TensorFn) -> Tensor:
    if not is_queue(queue) or len(takers(queue)) > 1 or queue.get_attr("shared_name"):
        raise Refused(
            f"the program fills {describe(queue)}, and several ops take from it; "
            "one list of tensors with num_threads would be sped up"
        )
    is_shuffled = queue.type == "RandomShuffleQueueV2"
    size = tf.raw_ops.QueueSizeV2(handle=link(queue.outputs[0]))
    return size - (queue.get_attr("min_after_dequeue") if is_shuffled else 0)


def _bytes(tensor: Tensor) -> Tensor:
    if tensor.dtype == tf.string:
        return tf.reduce_sum(tf.cast(tf.strings.length(tensor), tf.int64))
    return tf.size(tensor, out_type=tf.int64) * tensor.dtype.size


def _has_whole_shapes(queue: Operation) -> bool:
    shapes = list(map(tf.TensorShape, queue.get_attr("shapes")))
    return bool(shapes) and all(each.is_fully_defined() for each in shapes)


def _true_shape(output: Tensor) -> Shape:
    source, owner = output.op, output.op.inputs[0].op
    if source.type == READ:
        return tf.TensorShape([])
    if source.type == NEXT:
        shape = tf.TensorShape(source.get_attr("output_shapes")[output.value_index])
        if not shape.is_fully_defined():
            raise Refused(
                f"{describe(source)} gives tensors of unknown shape; "
                "batching in the dataset, without a queue, would be faster"
            )
        return shape
    if _has_whole_shapes(owner):
        return tf.TensorShape(owner.get_attr("shapes")[output.value_index])
    # A queue without shapes gives what it was given.
    shapes = []
    for op in owner.outputs[0].consumers():
        if op.type.startswith("QueueEnqueue") and not is_hidden(op):
            given = op.inputs[output.value_index + 1].shape
            shapes.append(given if op.type == "QueueEnqueueV2" else given[1:])
    is_known = shapes and all(each.is_fully_defined() for each in shapes)
    if not is_known or any(each.as_list() != shapes[0].as_list() for each in shapes):
        raise Refused(
            f"{describe(source)} gives tensors of unknown shape; "
            "with `shapes` for its queue it would be sped up"
        )
    return shapes[0]
