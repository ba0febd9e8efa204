"""The values that stateful ops have already given to eager code.

A read takes its record at once. Everything computed from it must see that same record, and a batch
or a session that comes later must get it too, or it would be lost.
"""

from __future__ import annotations

import threading
from typing import Any, Container, Iterable, Sequence

from tfcompat.backend import members, tf
from tfcompat.inputs.eager import error_location
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.types import Array, Operation, Tensor


class Prefetched:
    def __init__(self) -> None:
        # By tensor name. The value is an error where the op raised one.
        self._values: dict[str, Array | Exception] = {}
        self._unspent: set[str] = set()
        self._lock = threading.Lock()

    def missing(self, tensors: Sequence[Tensor], ops: Sequence[Operation] = ()) -> list[Tensor]:
        """The stateful outputs that `tensors` and `ops` need, and that have no value yet."""
        return [
            tensor
            for op in _needed(tensors, ops, self._values)
            if _changes_state(op) and members.control_flow_of(op) is None
            for tensor in op.outputs
            if tensor.dtype not in (tf.resource, tf.variant)
            and not members.is_reference(tensor.dtype)
        ]

    def keep(self, tensors: Sequence[Tensor], values: Sequence[Array | Exception]) -> None:
        with self._lock:
            self._values.update((tensor.name, value) for tensor, value in zip(tensors, values))
            self._unspent.update(tensor.name for tensor in tensors)

    def feeds(
        self, tensors: Sequence[Tensor], ops: Sequence[Operation]
    ) -> dict[str, Array | Exception]:
        return self._feeds(tensors, ops, self._values)

    def spend(
        self, tensors: Sequence[Tensor], ops: Sequence[Operation]
    ) -> dict[str, Array | Exception]:
        """The feeds that no batch or session has had yet. None will have them again."""
        with self._lock:
            if not self._unspent:
                return {}
            feeds = self._feeds(tensors, ops, self._unspent)
            for op in _needed(tensors, ops, ()):
                self._unspent.difference_update(tensor.name for tensor in op.outputs)
            return feeds

    def _feeds(
        self, tensors: Sequence[Tensor], ops: Sequence[Operation], among: Container[str]
    ) -> dict[str, Any]:
        inputs = [tensor for op in _needed(tensors, ops, among) for tensor in op.inputs]
        names = (each.name for each in (*tensors, *inputs))
        return {name: self._values[name] for name in names if name in among}


def raise_any_error(values: Iterable[Array | Exception]) -> None:
    for value in values:
        if isinstance(value, Exception):
            raise error_location.with_note(value, "")


def _needed(
    tensors: Sequence[Tensor], ops: Sequence[Operation], fed: Container[str]
) -> list[Operation]:
    return ancestors([*(each.op for each in tensors if each.name not in fed), *ops], fed)


def _changes_state(op: Operation) -> bool:
    if op.op_def.is_stateful or any(argument.is_ref for argument in op.op_def.input_arg):
        return True
    # `limit_epochs` counts by way of a control dependency, which feeding the count does not cut.
    return any("CountUpTo" in each.type for each in op.control_inputs)
