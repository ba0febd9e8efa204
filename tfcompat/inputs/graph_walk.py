"""Questions about the ops of a graph."""

from __future__ import annotations

import contextlib
from typing import Container, Iterable, Iterator

from tfcompat.backend import members, tf
from tfcompat.types import Graph, Operation

_QUEUE_OPS = ("FIFOQueueV2", "PaddingFIFOQueueV2", "PriorityQueueV2", "RandomShuffleQueueV2")


def ancestors(ops: Iterable[Operation], fed: Container[str] = ()) -> list[Operation]:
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


def is_queue(op: Operation) -> bool:
    return op.type in _QUEUE_OPS


def holds_state(op: Operation) -> bool:
    return any(each.dtype == tf.resource or members.is_reference(each.dtype) for each in op.outputs)


@contextlib.contextmanager
def unfinalized(graph: Graph) -> Iterator[None]:
    was_final = graph.finalized
    members.unfinalize(graph)
    try:
        yield
    finally:
        if was_final:
            graph.finalize()
