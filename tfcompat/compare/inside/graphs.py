"""What a run needs of its graph: its batches, its draws and its variables."""

from __future__ import annotations

import re
from typing import Callable, Collection, Iterable

from . import places
from .types import Graph, Label, Message, Operation, Tensor

VARIABLES = "Variable", "VariableV2", "VarHandleOp"
_SOURCE = re.compile("QueueDequeue|IteratorGetNext(Sync)?$|ReaderRead|Unstage")
_WRITER = re.compile("(Resource)?(Assign|(Sparse)?Apply|Scatter|CountUpTo|StridedSliceAssign)")
_PASSES_A_VARIABLE = "RefSwitch", "RefEnter", "RefIdentity", "Switch", "Enter", "Identity"
# A small change in what these take can make a large one in what they, or their gradients, give.
JUMPS = re.compile(
    "Arg(Max|Min)|(In)?TopK|Greater|Less|(Not)?Equal|Round|Rint|Floor|Ceil|Sign|Cast|Abs$"
    "|(Leaky)?Relu6?$|Max|Min|Multinomial|NonMaxSuppression"
)


def notes(graph: Graph) -> Message:
    """What we remember about a graph, for as long as it lives."""
    if not hasattr(graph, "compared"):
        graph.compared = {}
    found: Message = graph.compared
    return found


def label(tensor: Tensor) -> Label:
    known = notes(tensor.graph).setdefault("labels", {})
    if tensor.name not in known:
        op = tensor.op
        known[tensor.name] = tensor.name, places.of(op), tensor.dtype.base_dtype.name, op.type
    found: Label = known[tensor.name]
    return found


def label_with_shape(variable: Tensor) -> Label:
    """An optimizer's variables have other names in each release, but the same shapes."""
    name, place, _, kind = label(variable)
    dtype, shape = variable.op.get_attr("dtype"), variable.op.get_attr("shape")
    return name, place, f"{dtype.name}{[int(each.size) for each in shape.dim]}", kind


def is_source(op: Operation) -> bool:
    return bool(_SOURCE.match(op.type))


def is_random(op: Operation) -> bool:
    return has_state(op) and "Queue" not in op.type and "seed2" in op.node_def.attr


def has_state(op: Operation) -> bool:
    return bool(op.op_def is not None and op.op_def.is_stateful) or "PyFunc" in op.type


def is_plain(tensor: Tensor) -> bool:
    """Whether it can be fetched and fed: it is data, and in no branch or loop."""
    op = tensor.op
    context = op._control_flow_context
    if op.type == "Exit" and context is not None:
        context = context.outer_context
    is_data = tensor.dtype.name not in ("resource", "variant") and not tensor.dtype._is_ref_dtype
    is_outside = context is None and op.graph.is_fetchable(op)
    return is_data and is_outside and not re.search("Switch|Enter|TensorArrayV", op.type)


def needed(
    ops: Iterable[Operation], fed: Collection[str], ends: Callable[[Operation], bool]
) -> list[Operation]:
    """The ops that these depend on, in the order in which they were made."""
    found, pending = {}, list(ops)
    while pending:
        op = pending.pop()
        if op.name not in found:
            found[op.name] = op
            if not ends(op):
                pending += [each.op for each in op.inputs if each.name not in fed]
                pending += op.control_inputs
    return sorted(found.values(), key=lambda op: op._id)


def _variable_behind(tensor: Tensor) -> Operation | None:
    op = tensor.op
    while op.type in _PASSES_A_VARIABLE or (_WRITER.match(op.type) and op.inputs):
        op = op.inputs[0].op
    return op if op.type in VARIABLES else None


def written_by(op: Operation) -> list[Operation]:
    if not _WRITER.match(op.type):
        return []
    handles = [t for t in op.inputs if t.dtype._is_ref_dtype or t.dtype.name == "resource"]
    return [each for each in map(_variable_behind, handles) if each is not None]


def reader_of(variable: Operation) -> Tensor | None:
    handle = variable.outputs[0]
    users = sorted(handle.consumers(), key=lambda op: op._id)
    if any("CountUpTo" in op.type for op in users):
        return None  # A pipeline's threads count its epochs.
    if variable.type != "VarHandleOp":
        return handle
    reads = (op.outputs[0] for op in users if op.type == "ReadVariableOp" and not op.control_inputs)
    return next(filter(is_plain, reads), None)


def assigner_of(variable: Operation) -> Operation | None:
    users = sorted(variable.outputs[0].consumers(), key=lambda op: op._id)
    return next((op for op in users if op.type in ("Assign", "AssignVariableOp")), None)


def runners_of(source: Operation) -> list[Operation]:
    """The enqueue ops that threads repeat to fill the queue which `source` reads."""
    if not is_source(source):
        sources = filter(is_source, needed([source], (), is_source))
        return [op for each in sources for op in runners_of(each)]
    queues = {each.op.name for each in source.inputs}
    runners = source.graph.get_collection("queue_runners")
    ops = [
        op for each in runners if each.queue.queue_ref.op.name in queues for op in each.enqueue_ops
    ]
    return [getattr(op, "op", op) for op in ops]


def has_one_order(source: Operation) -> bool:
    """Whether its batches are the same whatever the timing of threads, and the speed-up."""
    if not is_source(source):
        return all(map(has_one_order, filter(is_source, needed([source], (), is_source))))
    if source.type.startswith("Iterator"):
        return True
    runners = runners_of(source)
    if len(runners) != 1 or any("Shuffle" in each.op.type for each in source.inputs):
        return False
    ops = needed(runners, (), is_source)
    if any(is_random(op) or "PyFunc" in op.type for op in ops):
        return False
    return all(has_one_order(op) and _has_one_user(op) for op in ops if is_source(op))


def _has_one_user(source: Operation) -> bool:
    users = [
        op for each in source.inputs if each.dtype.name == "resource" for op in each.consumers()
    ]
    return {op.name for op in users if is_source(op)} <= {source.name}


class Outline:
    """One combination of fetches and feeds."""

    def __init__(self, wanted: list[Operation], targets: set[str], fed: Collection[str]) -> None:
        everything = needed(wanted, fed, is_source)
        # Feeding an op's outputs does not keep it from running for those that merely wait for it.
        waited_for = targets | {each.name for op in everything for each in op.control_inputs}

        def can_replace(op: Operation) -> bool:
            outputs = op.outputs
            return op.name not in waited_for and all(
                is_plain(t) and t.name not in fed for t in outputs
            )

        self.ops = everything
        sources = [op for op in everything if is_source(op)]
        self.batches = [each for op in sources if can_replace(op) for each in op.outputs]
        # A sparse batch leaves its queue as handles, which mean something only in this process.
        for op in everything:
            if op.type == "TakeManySparseFromTensorsMap" and can_replace(op):
                before = needed([op], fed, is_source)
                handles = {t.name for each in before if not is_source(each) for t in each.inputs}
                self.batches = [t for t in self.batches if t.name not in handles] + list(op.outputs)
        self.has_hidden_source = not all(map(can_replace, sources))
        unrepeatable = [op for op in everything if is_random(op) or "PyFunc" in op.type]
        self.draws = [each for op in unrepeatable if can_replace(op) for each in op.outputs]
        self.variables = [
            op.outputs[0]
            for op in everything
            if op.type in VARIABLES and reader_of(op) is not None and assigner_of(op) is not None
        ]
        # The op that last changes each variable.
        self.writers = {v.outputs[0].name: op for op in everything for v in written_by(op)}
        self.times_run = 0
