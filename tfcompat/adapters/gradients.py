"""Makes hand-written updates wait for the backward pass.

`tf.assign(v, v - rate * g)` overwrites a reference variable in place, possibly while another
variable's gradient still reads it. 1.13.1 happened to schedule the reads first; later releases do
not. So each gradient of such a variable is handed over only once the others are computed.
"""

from __future__ import annotations

from typing import Sequence

from tfcompat.adapters.wrapping import adapter, by_name
from tfcompat.backend import members, tf
from tfcompat.core.patching import Function
from tfcompat.types import Operation, Tensor

_INPUT_OPS = ("Placeholder", "IteratorGetNext", "QueueDequeue", "ReaderRead")


@adapter
def gated(gradients: Function, *args: object, **kwargs: object) -> list[Tensor]:
    results = gradients(*args, **kwargs)
    xs = by_name(gradients, args, kwargs)["xs"]
    xs = xs if isinstance(xs, (list, tuple)) else [xs]
    at_risk = [
        at
        for at, (x, result) in enumerate(zip(xs, results))
        if result is not None and members.is_reference(getattr(x, "dtype", None))
    ]
    if len(at_risk) > 1:
        for at, result in zip(at_risk, _gate([results[at] for at in at_risk])):
            results[at] = result
    return results


def _gate(gradients: Sequence[Tensor]) -> list[Tensor]:
    """Each waits for the others, except those that would make it need more feeds or batches."""
    dense = [each.values if isinstance(each, tf.IndexedSlices) else each for each in gradients]
    needs = _inputs_needed([tensor.op for tensor in dense])
    results = []
    with dense[0].graph.as_default(), tf.name_scope("gate_gradients"):
        gates = {
            own: tf.group(*[tensor for tensor, other in zip(dense, needs) if other <= own])
            for own in dict.fromkeys(needs)
        }
        for gradient, tensor, own in zip(gradients, dense, needs):
            with tf.colocate_with(tensor), tf.control_dependencies([gates[own]]):
                late = tf.identity(tensor)
            if gradient is not tensor:
                late = tf.IndexedSlices(late, gradient.indices, gradient.dense_shape)
            results.append(late)
    return results


def _inputs_needed(targets: Sequence[Operation]) -> list[frozenset[Operation]]:
    """For each target, the placeholders and pipeline outputs that it depends on."""
    needs: dict[Operation, frozenset[Operation]] = {}
    consumers: dict[Operation, list[Operation]] = {}
    pending, seen = list(targets), set(targets)
    while pending:
        op = pending.pop()
        if op.type.startswith(_INPUT_OPS) and op.type != "PlaceholderWithDefault":
            needs[op] = frozenset([op])
            continue
        for earlier in [tensor.op for tensor in op.inputs] + list(op.control_inputs):
            consumers.setdefault(earlier, []).append(op)
            if earlier not in seen:
                seen.add(earlier)
                pending.append(earlier)
    for source in list(needs):
        pending = [source]
        while pending:
            for later in consumers.get(pending.pop(), ()):
                known = needs.get(later, frozenset())
                if source not in known:
                    needs[later] = known | {source}
                    pending.append(later)
    return [needs.get(target, frozenset()) for target in targets]
