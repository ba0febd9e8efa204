"""What a read or a dequeue gives to eager code."""

from __future__ import annotations

import dataclasses
from typing import AbstractSet, Callable, Hashable

from tfcompat.backend import members, ops, tf
from tfcompat.inputs import places
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import provenance, scope
from tfcompat.inputs.eager.pipeline import Pipeline
from tfcompat.types import Operation, Structure, Tensor

# More reads than this from one place are a loop over records, not the inputs of a `batch_join`.
_MOST_READS_TO_JOIN = 64


@dataclasses.dataclass
class _Place:
    count: int = 0
    evaluations: int = 0
    result: Structure = None
    first_ops: AbstractSet[str] = frozenset()


def read(
    pipeline: Pipeline,
    handle: Tensor,
    request: Hashable,
    build: Callable[[], Structure],
    would_wait: bool = False,
    defer_errors: bool = True,
) -> Structure:
    """Record tensors for what `build` takes from the reader or queue `handle`.

    The read happens now. If it `would_wait`, perhaps for code further down, it is put off until
    its value, or that of a later read, is needed.
    """
    if members.control_flow_of(pipeline.graph) is not None:
        return build()
    scope.refuse_in_a_function("read a record")
    is_batched = handle.op.name in pipeline.executor.consumed
    is_first = not was_read(pipeline, handle)
    pipeline.belongings[handle.name, "was read"] = True
    place = pipeline.belongings.setdefault((handle.name, request, places.call_stack()), _Place())
    was_looked_at = place.count > 0 and pipeline.evaluations > place.evaluations
    if not is_batched and (was_looked_at or place.count >= _MOST_READS_TO_JOIN):
        pipeline.catch_up(handle)
        return _draw(pipeline, handle, place.result)

    with pipeline.graph.building():
        taken = build()
        # A control dependency on the read op itself would run it again.
        result = rebuild(taken, [tf.identity(part) for part in components(taken)])
    place.count, place.evaluations, place.result = place.count + 1, pipeline.evaluations, result
    pipeline.looks, pipeline.graph.last_read = 0, ops.uid()
    place.first_ops = place.first_ops or {part.op.name for part in components(result)}
    if not place.first_ops.isdisjoint(pipeline.executor.consumed):
        for part in components(result):
            part.op.repeats_a_batched_read = True
    if would_wait and not is_batched:
        pipeline.put_off.append((handle.name, components(result)))
    elif not is_batched:
        pipeline.catch_up(handle)
        # Graph-style code expects trouble with its files at the batch, not at the first read.
        pipeline.hold(components(result), defer_errors=defer_errors and is_first)
    pipeline.open_reads.append({part.op.name for part in components(result)})
    if scope.enter(pipeline.graph) or not tf.executing_eagerly():
        return result
    return scope.real_values(result)


def was_read(pipeline: Pipeline, handle: Tensor) -> bool:
    return (handle.name, "was read") in pipeline.belongings


def _draw(pipeline: Pipeline, handle: Tensor, earlier: Structure) -> Structure:
    """Plain eager tensors, so that a loop over records does not grow the graph."""
    scope.leave()
    pipeline.open_reads.clear()
    parts = components(earlier)
    again = pipeline.executor.plan(parts)
    values = again()
    provenance.note_draw(is_first=False)
    tensors = provenance.as_eager(values, [part.dtype for part in parts])
    return rebuild(
        earlier, provenance.Draw(again, [part.shape for part in parts], handle.op).tag(tensors)
    )


def gauge(pipeline: Pipeline, name: Hashable, build: Callable[[], Tensor]) -> Tensor:
    """The present value of a size or a counter. A session reads it afresh each time."""
    scope.refuse_in_a_function("read a counter")
    if name not in pipeline.belongings:
        with pipeline.graph.building():
            pipeline.belongings[name] = build()
    tensor = pipeline.belongings[name]
    again = pipeline.executor.plan([tensor])
    draw = provenance.Draw(again, [tensor.shape], is_spent=True)
    return draw.tag(provenance.as_eager(again(), [tensor.dtype]))[0]


def step(pipeline: Pipeline, build: Callable[[], Operation]) -> provenance.Step:
    """Run the op that `build` makes, now."""
    scope.refuse_in_a_function("close a queue or reset a reader")
    with pipeline.graph.building():
        again = pipeline.executor.plan([], [build()])
    again()
    return provenance.Step(again)
