"""The tensors that a batch function returns, and where a column queue has their values."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.inputs.queues import rows as table
from tfcompat.inputs.queues.rows import Form
from tfcompat.inputs.queues.sink import Sink
from tfcompat.types import Array, Operation, Tensor

_DEQUEUES = ("QueueDequeueManyV2", "QueueDequeueUpToV2")


def only_dequeue(queue: Operation) -> Operation:
    """The op that takes the queue's batches, if there is one alone and it waits for no other."""
    found = [op for op in queue.outputs[0].consumers() if op.type.startswith("QueueDequeue")]
    if len(found) == 1 and found[0].type in _DEQUEUES and not found[0].control_inputs:
        return found[0]
    return None


class Batches:
    """Holds no part of the graph."""

    def __init__(self, dequeue: Operation, forms: Sequence[Form], sink: Sink) -> None:
        self._forms, self._sink = forms, sink
        self._may_be_short = dequeue.type == "QueueDequeueUpToV2"
        self.size_name = dequeue.inputs[1].name
        # By tensor name: its index in what `take` gives.
        self.places: dict[str, int] = {}
        tensors = []
        for output, form in zip(dequeue.outputs, forms):
            tensors += _restored(output) if form.is_sparse else [output]
        makers = {each.op for each in tensors}
        pending = list(enumerate(tensors))
        for place, tensor in pending:
            self.places[tensor.name] = place
            pending += [
                (place, op.outputs[0])
                for op in tensor.consumers()
                if op.type == "Identity" and {dequeue, *makers}.issuperset(op.control_inputs)
            ]

    def take(self, size: int, timeout: Callable[[], float] = float) -> list[Array] | None:
        """None means that the real queue is now the one to ask."""
        column_queue = self._sink.column_queue
        rows = (
            column_queue.take(size, self._may_be_short, timeout)
            if column_queue and size > 0
            else None
        )
        if rows is None:
            # If another thread is moving the rows, it may need this one to make room for them.
            if column_queue is not None and not column_queue.is_abandoned:
                self._sink.use_the_queue()
            return None
        return [part for each in map(table.as_batch, rows, self._forms) for part in each]


def _restored(handles: Tensor) -> list[Tensor]:
    (squeeze,) = handles.consumers()
    (take,) = squeeze.outputs[0].consumers()
    return list(take.outputs)
