"""Lets a one-shot iterator copy a `check_numerics`, which TensorFlow now counts as stateful."""

from __future__ import annotations

from typing import Callable

from tfcompat.backend import dataset_members, features, private
from tfcompat.core.patching import Patch, When
from tfcompat.inputs.graph_walk import ancestors
from tfcompat.types import Dataset, DatasetIterator, Operation

_PATCH = Patch(
    When.BRIEFLY,
    "A one-shot iterator copies `check_numerics`.",
    "tf.data's search for the ops to copy",
)


def iterator(make: Callable[[], DatasetIterator]) -> DatasetIterator:
    traverse = private.optional("dataset_traversal")
    if traverse is None or not features.DATASETS_BELONG_TO_A_GRAPH:
        return make()
    name = "obtain_capture_by_value_ops"
    name = name if hasattr(traverse, name) else "obtain_all_variant_tensor_ops"
    with _PATCH.in_this_thread(traverse, name, _ops_to_copy):
        return make()


def _ops_to_copy(find: Callable[[Dataset], list[Operation]], dataset: Dataset) -> list[Operation]:
    needed = ancestors([dataset_members.variant_of(dataset).op])
    return [*find(dataset), *(op for op in needed if op.type == "CheckNumerics")]
