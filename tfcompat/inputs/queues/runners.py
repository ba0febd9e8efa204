"""Decides for a queue runner whether it works in chunks, and sets up what it needs."""

from __future__ import annotations

import collections
import functools
from typing import Callable, Mapping, NamedTuple, Sequence

from tfcompat.backend import constant_value, tf
from tfcompat.inputs import speed
from tfcompat.inputs.queues import chunk_ops
from tfcompat.inputs.queues.batches import Batches, only_dequeue
from tfcompat.inputs.queues.calls import Calls
from tfcompat.inputs.queues.chunk_ops import ChunkOps
from tfcompat.inputs.queues.chunk_worker import SMALLEST_CHUNK, ChunkWorker
from tfcompat.inputs.queues.column_queue import ColumnQueue
from tfcompat.inputs.queues.runner_analysis import (
    RunnerAnalysis,
    enqueue_ops,
    is_a_pipeline,
    queue_of,
)
from tfcompat.inputs.queues.sink import Sink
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
    if capacity < SMALLEST_CHUNK * (analyses[0].rows_a_record or 1):
        raise Refused(f"{describe(queue)} has a capacity of only {capacity}")
    is_shuffled = queue.type == "RandomShuffleQueueV2"
    kept_back = queue.get_attr("min_after_dequeue") if is_shuffled else None
    is_seeded = is_shuffled and bool(queue.get_attr("seed") or queue.get_attr("seed2"))
    # Where a run can be repeated exactly, the size of a chunk must not show even in a last bit.
    to_the_bit = len(targets) == 1 and (is_seeded or not is_shuffled)
    built = [
        _built_once(analysis, len(group), to_the_bit)
        for analysis, group in zip(analyses, groups.values())
    ]
    dequeue, forms = only_dequeue(queue), built[0].forms
    can_bypass = (
        may_bypass
        and dequeue is not None
        and not (is_seeded or queue.get_attr("shared_name"))
        and all(each.is_self_driven for each in analyses)
        and all(each.fits_in_columns for each in forms)
        and not (any(each.is_ragged for each in forms) and built[0].rows_a_record)
    )
    needs_columns = any(each.enqueue_many is None for each in built)
    if needs_columns and not can_bypass:
        raise Refused(f"{describe(queue)} must take lists of varying length one by one")
    # A model takes its batch from the real queue, whose outputs TensorFlow knows the shapes of.
    uses_columns = can_bypass and (needs_columns or not _feeds_a_model(dequeue))
    run = calls()
    sink = Sink(built[0], run, capacity, ColumnQueue(capacity, kept_back) if uses_columns else None)
    batches = Batches(dequeue, forms, sink) if uses_columns else None
    largest = _largest_chunk_of_a_join(dequeue, kept_back, len(groups)) if len(groups) > 1 else None
    give_up = functools.partial(speed.explain_refusal, line)
    workers: dict[str, ChunkWorker] = {}
    for each, group in zip(built, groups.values()):
        worker = ChunkWorker(each, run, sink, len(group), largest, give_up)
        workers.update((target.name, worker) for target in group)
    speed.explain(line, min(each.verdict for each in built))
    return Chunked(workers, sink, batches)


def _built_once(analysis: RunnerAnalysis, threads: int, to_the_bit: bool) -> ChunkOps:
    """Each session of a graph uses the same ops."""
    if not hasattr(analysis.target, "chunk_ops"):
        analysis.target.chunk_ops = chunk_ops.build(analysis, threads, to_the_bit)
    return analysis.target.chunk_ops


def _feeds_a_model(op: Operation) -> bool:
    users = (user for tensor in op.outputs for user in tensor.consumers())
    return any(user.type != "Identity" or _feeds_a_model(user) for user in users)


def _largest_chunk_of_a_join(dequeue: Operation, kept_back: int | None, sources: int) -> int:
    """A join is there to mix its sources, so each batch must still draw on all of them."""
    size = constant_value(dequeue.inputs[1]) if dequeue is not None else None
    return max(SMALLEST_CHUNK, max(int(size or 0), (kept_back or 0) // 2) // (2 * sources))
