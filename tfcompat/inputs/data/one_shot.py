"""Lets a one-shot iterator copy a `check_numerics`, which TensorFlow now counts as stateful."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat import versions
from tfcompat.adapters.overrides import overriding
from tfcompat.backend import private
from tfcompat.inputs.graph_walk import ancestors


def iterator(make: Callable[[], Any]) -> Any:
    if versions.loaded_release() == versions.OLDEST_SUPPORTED:
        return make()
    traverse = private("data.util.traverse")
    name = "obtain_capture_by_value_ops"
    name = name if hasattr(traverse, name) else "obtain_all_variant_tensor_ops"
    with overriding(traverse, name, _ops_to_copy):
        return make()


def _ops_to_copy(find: Callable[[Any], list[Any]], dataset: Any) -> list[Any]:
    needed = ancestors([dataset._variant_tensor.op])
    return [*find(dataset), *(op for op in needed if op.type == "CheckNumerics")]
