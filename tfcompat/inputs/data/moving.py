"""Lets a dataset be used in another graph than the one that it was described in.

In 1.13.1 a dataset had no ops until an iterator was made of it.
"""

from __future__ import annotations

from tfcompat.backend import EagerTensor, dataset_members, features, members, private, tf
from tfcompat.inputs.graph_walk import ancestors, holds_state
from tfcompat.inputs.vectorize.site import copy_op
from tfcompat.types import Dataset, Operation, Tensor


def is_elsewhere(dataset: Dataset) -> bool:
    """Whether its ops are in another graph, and hold no state that would tie it to that."""
    if not features.DATASETS_BELONG_TO_A_GRAPH or tf.executing_eagerly():
        return False
    variant, graph = dataset_members.variant_of(dataset), tf.get_default_graph()
    if isinstance(variant, EagerTensor) or variant.graph is graph:
        return False
    if graph.building_function or variant.graph.building_function:
        return False
    return not any(map(_is_tied, ancestors([variant.op])))


def _is_tied(op: Operation) -> bool:
    if op.type.startswith(("Dummy", "AnonymousSeedGenerator", "AnonymousMemoryCache")):
        return False
    return holds_state(op) or op.type in ("Placeholder", "Enter", "Switch")


def copied_here(dataset: Dataset) -> Dataset:
    copies: dict[Operation, Operation] = {}

    def copy_of(tensor: Tensor) -> Tensor:
        return copies[tensor.op].outputs[tensor.value_index]

    variant = dataset_members.variant_of(dataset)
    for op in sorted(ancestors([variant.op]), key=members.age_rank):
        with tf.control_dependencies([copies[each] for each in op.control_inputs]):
            copies[op] = copy_op(op, list(map(copy_of, op.inputs)))
    copy = private.VariantDataset(copy_of(variant), dataset.element_spec)
    # The first graph keeps the Python functions alive that the ops call.
    graph = tf.get_default_graph()
    graph.datasets_copied = [*getattr(graph, "datasets_copied", ()), dataset]
    return copy.with_options(dataset_members.options_of(dataset))
