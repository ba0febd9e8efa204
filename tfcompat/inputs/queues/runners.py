"""Decides for a queue runner whether it works in chunks, and sets up what it needs."""

from __future__ import annotations

import collections
import functools
from typing import Callable, Mapping, NamedTuple, Sequence

from tfcompat.backend import constant_value, tf
from tfcompat.inputs import speed
from tfcompat.inputs.queues import chunk_ops
from tfcompat.inputs.queues.batches import Batches, only_dequeue
from tfcompat.inputs.queues.buckets import Buckets
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.chunk_ops import ChunkOps
from tfcompat.inputs.queues.chunk_worker import SMALLEST_CHUNK, ChunkWorker, Limits
from tfcompat.inputs.queues.column_queue import ColumnQueue
from tfcompat.inputs.queues.hidden import is_hidden
from tfcompat.inputs.queues.runner_analysis import (
    VARYING,
    NothingToGain,
    RunnerAnalysis,
    enqueue_ops,
    is_a_pipeline,
    queue_of,
)
from tfcompat.inputs.queues.sink import Sink
from tfcompat.inputs.vectorize import python_order, seeds
from tfcompat.inputs.vectorize.plan import refusing
from tfcompat.inputs.vectorize.program import key
from tfcompat.inputs.vectorize.values import Refused, describe
from tfcompat.types import Operation, QueueRunner

_UNBOUNDED = 2**31 - 1


class Chunked(NamedTuple):
    # By the name of the enqueue op.
    workers: Mapping[str, ChunkWorker]
    sink: Sink | None
    # None without a column queue.
    batches: Batches | None


_NOT_CHUNKED = Chunked({}, None, None)


def set_up(
    runner: QueueRunner,
    runners: Sequence[QueueRunner],
    calls: Callable[[], Calls],
    may_bypass: bool,
) -> Chunked:
    """`runners` are all those of the graph. `calls` is asked once our ops are in the graph."""
    targets = enqueue_ops(runner)
    # A test may give a runner stand-ins for its ops.
    if not targets or not isinstance(targets[0], tf.Operation) or not is_a_pipeline(targets[0]):
        return _NOT_CHUNKED
    line = speed.source_line(queue_of(runner) or targets[0])
    try:
        with refusing():
            return _set_up(runner, [runner, *runners], calls, may_bypass, line)
    except NothingToGain as reason:
        if not any(hasattr(op, "moves_a_bucket") for op in targets):
            speed.explain(line, f"not sped up: {reason}, so there is little to gain")
    except Refused as reason:
        speed.explain_refusal(line, reason)
    return _NOT_CHUNKED


def _set_up(
    runner: QueueRunner,
    runners: Sequence[QueueRunner],
    calls: Callable[[], Calls],
    may_bypass: bool,
    line: str,
) -> Chunked:
    queue, targets = queue_of(runner), enqueue_ops(runner)
    if queue is None:
        raise Refused(f"its runner fills a {type(runner.queue).__name__}, which is no plain queue")
    # `batch_join` makes an op for each list, even where they are one list.
    groups = collections.defaultdict(list)
    for target in targets:
        groups[tuple(map(key, target.inputs)) or target].append(target)
    analyses = [RunnerAnalysis(group[0], runners) for group in groups.values()]
    if any(each.queue is not queue for each in analyses):
        raise Refused(f"{describe(queue)} is not the queue that its runner fills")
    capacity = queue.get_attr("capacity") % (_UNBOUNDED + 1)
    is_shuffled = queue.type == "RandomShuffleQueueV2"
    kept_back = queue.get_attr("min_after_dequeue") if is_shuffled else None
    seed = (seeds.of(queue) or ()) if is_shuffled else ()
    # Where a run can be repeated exactly, the size of a chunk must not show even in a last bit.
    to_the_bit = len(targets) == 1 and bool(seed or not is_shuffled)
    dequeue, bucketing = only_dequeue(queue), analyses[0].buckets
    size = int(constant_value(dequeue.inputs[1]) or 0) if dequeue is not None else 0
    batches_end = _where_batches_end(analyses, size, kept_back or 0)
    objection = _objection_to_columns(analyses, dequeue, may_bypass)
    # A batch that waits makes room, which only a column queue can tell.
    least = SMALLEST_CHUNK * (analyses[0].rows_a_record or 1)
    if not bucketing and capacity + (0 if objection else size) < least:
        raise Refused(f"its capacity is only {capacity}; with a larger one it would be sped up")
    built = [
        _built_once(analysis, len(group), to_the_bit)
        for analysis, group in zip(analyses, groups.values())
    ]
    forms = built[0].forms
    if not all(each.fits_in_columns for each in forms) or (
        any(each.is_ragged for each in forms) and built[0].rows_a_record
    ):
        objection = "they vary in more than their first dimension"
    needs_columns = any(each.enqueue_many is None for each in built)
    if needs_columns and objection:
        raise Refused(f"its queue must take tensors of varying length one by one, as {objection}")
    run = calls()
    column_queue: ColumnQueue | None = None
    if bucketing:
        column_queue = Buckets(bucketing, forms, run)
        capacity = max(capacity, column_queue.room)
    # A model takes its batch from the real queue, whose outputs TensorFlow knows the shapes of.
    elif not objection and (needs_columns or capacity < least or not _feeds_a_model(dequeue)):
        column_queue = ColumnQueue(capacity, kept_back, seed)
    sink = Sink(built[0], run, capacity, kept_back or 0, column_queue)
    batches = Batches(dequeue, forms, sink) if column_queue and not bucketing else None
    largest = _largest_chunk_of_a_join(size, kept_back, len(groups)) if len(groups) > 1 else None
    explain = functools.partial(speed.explain, line)
    workers: dict[str, ChunkWorker] = {}
    for each, group in zip(built, groups.values()):
        worker = ChunkWorker(each, run, sink, Limits(len(group), largest, batches_end), explain)
        workers.update((target.name, worker) for target in group)
    explain(min(each.verdict for each in built))
    return Chunked(workers, sink, batches)


def _objection_to_columns(
    analyses: Sequence[RunnerAnalysis], dequeue: Operation, may_bypass: bool
) -> str | None:
    first, queue = analyses[0], analyses[0].queue
    if queue.get_attr("shared_name"):
        return "it has a shared_name"
    if first.buckets:
        return None
    if queue.type == "RandomShuffleQueueV2" and seeds.of(queue):
        if seeds.is_its_own(queue):
            return "its seed fixes their order; tf.set_random_seed alone would not"
        if any(each.producers for each in analyses):
            return "it has a seed and its records come from Python or a dataset"
    if not all(each.is_self_driven for each in analyses):
        return "its records come from a queue that the program fills"
    if dequeue is None:
        return "its batches are not taken by one op"
    return None if may_bypass else "the session is remote, has a timeout or makes partial runs"


def _where_batches_end(
    analyses: Sequence[RunnerAnalysis], size: int, kept_back: int
) -> tuple[int, int] | None:
    """None unless the records may wait for the program, which must then not wait for a chunk."""
    producers = [
        op for each in analyses for op in (*each.producers, *python_order.callers(each.program))
    ]
    if not producers:
        return None
    first, *others = analyses
    users = (op for op in first.queue.outputs[0].consumers() if not is_hidden(op))
    fillers = {tuple(map(key, op.inputs)) for op in users if op.type.startswith("QueueEnqueue")}
    is_countable = first.keep is None and first.rows_a_record != VARYING
    if others or len(fillers) > 1 or not is_countable or size < SMALLEST_CHUNK:
        raise Refused(
            f"{describe(producers[0])} may wait for the program; it would be sped up if all its "
            f"records went to batches of one size, of {SMALLEST_CHUNK} or more"
        )
    return kept_back, size


def _built_once(analysis: RunnerAnalysis, threads: int, to_the_bit: bool) -> ChunkOps:
    """Each session of a graph uses the same ops."""
    if not hasattr(analysis.target, "chunk_ops"):
        analysis.target.chunk_ops = chunk_ops.build(analysis, threads, to_the_bit)
    return analysis.target.chunk_ops


def _feeds_a_model(op: Operation) -> bool:
    users = (user for tensor in op.outputs for user in tensor.consumers())
    return any(user.type != "Identity" or _feeds_a_model(user) for user in users)


def _largest_chunk_of_a_join(size: int, kept_back: int | None, sources: int) -> int:
    """A join is there to mix its sources, so each batch must still draw on all of them."""
    return max(SMALLEST_CHUNK, max(size, (kept_back or 0) // 2) // (2 * sources))
