"""Decides for a queue runner whether it works in chunks, and sets up what it needs."""

from __future__ import annotations

import collections
import functools
from typing import Any, Callable, Mapping, NamedTuple, Sequence

from tfcompat.inputs import speed
from tfcompat.inputs.chunked import additions
from tfcompat.inputs.chunked.additions import Additions
from tfcompat.inputs.chunked.anatomy import Anatomy, enqueue_ops, is_a_pipeline, queue_of
from tfcompat.inputs.chunked.batches import Batches, only_dequeue
from tfcompat.inputs.chunked.calls import Calls
from tfcompat.inputs.chunked.outlet import Outlet
from tfcompat.inputs.chunked.pump import SMALLEST_CHUNK, Pump
from tfcompat.inputs.chunked.shelf import Shelf
from tfcompat.inputs.vectorising.plan import refusing
from tfcompat.inputs.vectorising.program import key
from tfcompat.inputs.vectorising.values import Refused, describe
from tfcompat.namespace.backend import constant_value, tf

_UNBOUNDED = 2**31 - 1


class Chunked(NamedTuple):
    # By the name of the enqueue op.
    pumps: Mapping[str, Pump]
    outlet: Outlet
    # None without a shelf.
    batches: Batches | None


def set_up(
    runner: Any, runners: Sequence[Any], calls: Callable[[], Calls], may_shelve: bool
) -> Chunked | None:
    """`runners` are all those of the graph. `calls` is asked once our ops are in the graph."""
    targets = enqueue_ops(runner)
    # A test may give a runner stand-ins for its ops.
    if not targets or not isinstance(targets[0], tf.Operation) or not is_a_pipeline(targets[0]):
        return None
    line = speed.source_line(queue_of(runner) or targets[0])
    try:
        with refusing():
            return _set_up(runner, [runner, *runners], calls, may_shelve, line)
    except Refused as reason:
        speed.explain_refusal(line, reason)
        return None


def _set_up(
    runner: Any, runners: Sequence[Any], calls: Callable[[], Calls], may_shelve: bool, line: str
) -> Chunked:
    queue, targets = queue_of(runner), enqueue_ops(runner)
    if queue is None:
        raise Refused(f"its runner fills a {type(runner.queue).__name__}, which is no plain queue")
    # `batch_join` makes an op for each list, even where they are one list.
    groups = collections.defaultdict(list)
    for target in targets:
        groups[tuple(map(key, target.inputs)) or target].append(target)
    anatomies = [Anatomy(group[0], runners) for group in groups.values()]
    if any(each.queue is not queue for each in anatomies):
        raise Refused(f"{describe(queue)} is not the queue that its runner fills")
    capacity = queue.get_attr("capacity") % (_UNBOUNDED + 1)
    if capacity < SMALLEST_CHUNK * (anatomies[0].rows_a_record or 1):
        raise Refused(f"{describe(queue)} has a capacity of only {capacity}")
    is_shuffled = queue.type == "RandomShuffleQueueV2"
    kept_back = queue.get_attr("min_after_dequeue") if is_shuffled else None
    is_seeded = is_shuffled and bool(queue.get_attr("seed") or queue.get_attr("seed2"))
    # Where a run can be repeated exactly, the size of a chunk must not show even in a last bit.
    to_the_bit = len(targets) == 1 and (is_seeded or not is_shuffled)
    built = [
        _additions(anatomy, len(group), to_the_bit)
        for anatomy, group in zip(anatomies, groups.values())
    ]
    dequeue, forms = only_dequeue(queue), built[0].forms
    can_shelve = (
        may_shelve
        and dequeue is not None
        and not (is_seeded or queue.get_attr("shared_name"))
        and all(each.is_self_driven for each in anatomies)
        and all(each.fits_a_shelf for each in forms)
        and not (any(each.is_ragged for each in forms) and built[0].rows_a_record)
    )
    needs_a_shelf = any(each.enqueue_many is None for each in built)
    if needs_a_shelf and not can_shelve:
        raise Refused(f"{describe(queue)} must take lists of varying length one by one")
    # A model takes its batch from the real queue, whose outputs TensorFlow knows the shapes of.
    has_a_shelf = can_shelve and (needs_a_shelf or not _feeds_a_model(dequeue))
    run = calls()
    outlet = Outlet(built[0], run, capacity, Shelf(capacity, kept_back) if has_a_shelf else None)
    batches = Batches(dequeue, forms, outlet) if has_a_shelf else None
    largest = _largest_chunk_of_a_join(dequeue, kept_back, len(groups)) if len(groups) > 1 else None
    give_up = functools.partial(speed.explain_refusal, line)
    pumps: dict[str, Pump] = {}
    for each, group in zip(built, groups.values()):
        pump = Pump(each, run, outlet, len(group), largest, give_up)
        pumps.update((target.name, pump) for target in group)
    speed.explain(line, min(each.verdict for each in built))
    return Chunked(pumps, outlet, batches)


def _additions(anatomy: Anatomy, threads: int, to_the_bit: bool) -> Additions:
    """Each session of a graph uses the same ops."""
    if not hasattr(anatomy.target, "chunk_additions"):
        anatomy.target.chunk_additions = additions.build(anatomy, threads, to_the_bit)
    found: Additions = anatomy.target.chunk_additions
    return found


def _feeds_a_model(op: Any) -> bool:
    users = (user for tensor in op.outputs for user in tensor.consumers())
    return any(user.type != "Identity" or _feeds_a_model(user) for user in users)


def _largest_chunk_of_a_join(dequeue: Any, kept_back: int | None, sources: int) -> int:
    """A join is there to mix its sources, so each batch must still draw on all of them."""
    size = constant_value(dequeue.inputs[1]) if dequeue is not None else None
    return max(SMALLEST_CHUNK, max(int(size or 0), (kept_back or 0) // 2) // (2 * sources))
