"""Decides which stream an eager batch call draws from.

A loop may repeat everything before its batch call, and so make new tensors each time. Those that
compute what earlier ones do get the earlier stream. Any others get a new one, which is safe because
the earlier one has read nothing ahead. If it has, the call is refused.
"""

from __future__ import annotations

import collections
import hashlib
import threading
import weakref
from typing import Any, Hashable, NamedTuple

import numpy as np

from tfcompat.backend import members
from tfcompat.errors import GraphNeededError
from tfcompat.inputs import places
from tfcompat.inputs.components import components
from tfcompat.inputs.eager import provenance, recipes, scope
from tfcompat.inputs.eager.batch_call import BatchCall, identity
from tfcompat.inputs.eager.pipeline import owner
from tfcompat.inputs.eager.record_tensor import varies
from tfcompat.inputs.eager.streams import Stream
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.inputs.queues.runner_threads import Runner
from tfcompat.types import TensorLike

_RECIPES_OF_ONE_PLACE = 4
_TAKES_RECORDS = ("QueueDequeue", "ReaderRead")
# Streams that no record tensor keeps alive. Each goes when one of its inputs does.
_free_streams: dict[Hashable, Stream] = {}
# By call stack: the last call that had nothing but data in memory.
_data_calls: dict[Hashable, _DataCall] = {}
_lock = threading.RLock()


class _Claim(NamedTuple):
    """The last stream that one place in the program made for a source of records."""

    runner: Runner
    settings: Hashable
    last_op_id: int


class _DataCall(NamedTuple):
    digest: Hashable
    size: int
    # Kept only once a second call has shown that the data is made anew each time.
    stream: Stream | None


def stream_for(call: BatchCall) -> tuple[Stream, bool]:
    """The stream, and whether the call has the very inputs of an earlier one."""
    with _lock:
        stream = _continued(call) or _with_the_same_inputs(call)
        if stream is not None:
            return stream, True
        if not call.records and not any(map(provenance.origin, call.parts)):
            return _for_data(call), False
        return _with_the_same_recipe(call) or _new(call), False


def forget_data() -> None:
    _data_calls.clear()


def _continued(call: BatchCall) -> Stream | None:
    """The stream whose own output is handed back to it, from the place that it came from."""
    origins = [provenance.origin(each) for each in components(call.data)]
    streams = {found[0].stream for found in origins if found}
    if all(origins) and len(streams) == 1:
        stream: Stream | None = streams.pop()
        if stream and stream.site == call.site and stream.settings[:2] == call.settings[:2]:
            return stream
    return None


def _with_the_same_inputs(call: BatchCall) -> Stream | None:
    if call.records:
        return owner(call.records).belongings.get(call.key(), [None])[0]
    stream = _free_streams.get(call.key())
    if stream is not None and _data_calls:
        _data_calls.pop(places.call_stack(), None)
    return stream


def _with_the_same_recipe(call: BatchCall) -> Stream | None:
    known = owner(call.records).belongings if call.records else {}
    for stream, parts in known.get((call.site, call.settings), ()):
        pairs = [pair for pair in zip(call.parts, parts) if not _is_one_value(*pair)]
        matches = recipes.counterparts(pairs) if all(map(scope.is_record, sum(pairs, ()))) else None
        if matches is not None:
            stream.pipeline.merge_into(stream.queue, call.records, matches)
            return stream
    return None


def _is_one_value(*pair: TensorLike) -> bool:
    if identity(pair[0]) == identity(pair[1]):
        return True
    if any(provenance.origin(each) or (scope.is_record(each) and varies(each.op)) for each in pair):
        return False
    a, b = (np.asarray(each.real_value() if scope.is_record(each) else each) for each in pair)
    return a.dtype == b.dtype and np.array_equal(a, b)


def _new(call: BatchCall) -> Stream:
    stack = places.call_stack()
    tables = list(map(_claims_on, _sources(call)))
    for claim in (each[stack] for each in tables if stack in each):
        _refuse_to_strand_records(claim, call)
    stream = _remembered(call, Stream(call))
    for each in tables:
        each[stack] = _Claim(stream.runner, call.settings, stream.pipeline.graph.version)
    return stream


def _claims_on(source: Any) -> dict[Hashable, _Claim]:
    """By call stack. They outlive the streams, which may have been collected with their records."""
    if not hasattr(source, "batch_claims"):
        source.batch_claims = {}
    return source.batch_claims


def _sources(call: BatchCall) -> set[object]:
    """The readers, queues, iterators and streams from which the call's records are taken."""
    takers = (
        op for op in ancestors(e.op for e in call.records) if op.type.startswith(_TAKES_RECORDS)
    )
    origins = filter(None, map(provenance.origin, call.parts))
    found = {op.inputs[0].op for op in takers} | {draw.source for draw, _ in origins}
    return found - {None}


def _refuse_to_strand_records(claim: _Claim, call: BatchCall) -> None:
    if claim.runner.failure is not None:
        raise claim.runner.failure[0]
    # Tensors that were all there before the first batch are two inputs, not one that has changed.
    existed = claim.settings == call.settings and all(
        scope.is_record(each) and members.age_rank(each.op) <= claim.last_op_id
        for each in call.parts
    )
    if claim.runner.reads_ahead and not existed:
        raise GraphNeededError(
            f"This call of tf.train.{call.batch.__name__} has other ops, values or settings than "
            "it had last time round, and the records that it has read ahead would be lost. Build "
            "its inputs once, before the loop, and apply whatever changes to the batch."
        )


def _remembered(call: BatchCall, stream: Stream) -> Stream:
    key = call.key()
    if call.records:
        # Keeping the inputs keeps their ids from being used again.
        known = stream.pipeline.belongings
        recent: collections.deque[Any] = collections.deque(maxlen=_RECIPES_OF_ONE_PLACE)
        known[key] = stream, call.parts
        known.setdefault((call.site, call.settings), recent).appendleft(known[key])
    else:
        _free_streams[key] = stream
        for part in call.parts:
            if identity(part) == id(part):
                weakref.finalize(part, _free_streams.pop, key, None)
    return stream


def _for_data(call: BatchCall) -> Stream:
    """A loop that makes its rows anew, as in `batch([table[:, 0]], ...)`, must not start over."""
    if not call.options.get("enqueue_many"):
        return _remembered(call, Stream(call))
    stack, digest = places.call_stack(), (call.settings, *map(_digest, call.parts))
    last = _data_calls.get(stack)
    if last is None or last.digest != digest:
        _data_calls[stack] = _DataCall(digest, int(call.options["batch_size"]), None)
        return _remembered(call, Stream(call))
    if last.stream is not None:
        return last.stream
    stream = Stream(call)
    stream.draw(last.size)  # The first call has delivered these.
    _data_calls[stack] = last._replace(stream=stream)
    return stream


def _digest(part: TensorLike) -> Hashable:
    array = np.asarray(part)
    data = repr(array.tolist()).encode() if array.dtype == object else array.tobytes()
    return array.dtype, array.shape, hashlib.sha256(data).digest()
