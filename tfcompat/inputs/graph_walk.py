"""Questions about the ops of a graph."""

from __future__ import annotations

import contextlib
from typing import Any, Container, Iterable, Iterator

_QUEUE_OPS = ("FIFOQueueV2", "PaddingFIFOQueueV2", "PriorityQueueV2", "RandomShuffleQueueV2")
# Attributes that differ between two copies of an op only because one was built later.
_BY_POSITION = ("_class", "frame_name", "seed2")


def ancestors(ops: Iterable[Any], fed: Container[str] = ()) -> list[Any]:
    """`ops` and every op that must run for them when the tensors named in `fed` are given."""
    found = dict.fromkeys(ops)
    pending = list(found)
    while pending:
        op = pending.pop()
        needed = [tensor.op for tensor in op.inputs if tensor.name not in fed]
        for earlier in (*needed, *op.control_inputs):
            if earlier not in found:
                found[earlier] = None
                pending.append(earlier)
    return list(found)


def is_queue(op: Any) -> bool:
    return op.type in _QUEUE_OPS


@contextlib.contextmanager
def unfinalized(graph: Any) -> Iterator[None]:
    was_final = graph.finalized
    graph._unsafe_unfinalize()
    try:
        yield
    finally:
        if was_final:
            graph.finalize()


def same_computation(pairs: Iterable[tuple[Any, Any]]) -> bool:
    """Whether each pair of tensors is computed by like ops from the very same resources."""
    pairs = list(pairs)
    if any(a.value_index != b.value_index for a, b in pairs):
        return False
    twins: dict[Any, Any] = {}
    pending = [(a.op, b.op) for a, b in pairs]
    while pending:
        a, b = pending.pop()
        if a in twins:
            if twins[a] is not b:
                return False
            continue
        twins[a] = b
        if a is b:
            continue
        holds_state = not a.inputs and any(each.dtype.name == "resource" for each in a.outputs)
        if holds_state or _recipe(a) != _recipe(b):
            return False
        pending += zip((each.op for each in a.inputs), (each.op for each in b.inputs))
        pending += zip(a.control_inputs, b.control_inputs)
    return len(set(twins.values())) == len(twins)


def _recipe(op: Any) -> Any:
    attributes = {key: value for key, value in op.node_def.attr.items() if key not in _BY_POSITION}
    return op.type, attributes, [each.value_index for each in op.inputs], len(op.control_inputs)
