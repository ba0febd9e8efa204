"""Calls a legacy function in a graph of its own, and takes what it returns as tensors."""

from __future__ import annotations

import contextlib
from typing import Iterable, Iterator

from tfcompat.backend import nest, root, tf
from tfcompat.backend.graph_scope import as_base_graph, follow_global_seed
from tfcompat.core import modes
from tfcompat.types import Graph, Operation, Structure, Tensor, TensorLike, TypeSpec

NOT_EAGER = (
    "needs eager execution. Import tensorflow before tfcompat.v1 or tfcompat.install(), "
    "or choose the mode 'eager', and call it outside tfcompat.graph()."
)


def require_function(function: object, role: str) -> None:
    if not callable(function):
        raise TypeError(f"{role} must be a function, not a {type(function).__name__}.")
    modes.yield_to_tf2()


@contextlib.contextmanager
def private_graph(v2_control_flow: bool = False) -> Iterator[Graph]:
    graph = tf.Graph()
    follow_global_seed(graph)
    with as_base_graph(graph, v2_control_flow):
        yield graph
        if tf.get_default_graph() is not graph:
            raise ValueError("The function must not call tf.reset_default_graph().")


class Results:
    """What a function returned, as specs and dense tensors. A None stays in its place."""

    def __init__(self, returned: Structure, role: str) -> None:
        values = nest.map_structure(lambda each: _as_tensor(each, role), returned)
        self.specs = nest.map_structure(_spec_of, values)
        parts = nest.flatten(values, expand_composites=True)
        self._are_tensors = [each is not None for each in parts]
        self.tensors = [each for each in parts if each is not None]
        if not self.tensors:
            raise ValueError(f"{role} must return tensors, and returned {returned!r}.")
        if any(each.graph is not tf.get_default_graph() for each in self.tensors):
            raise ValueError(f"{role} must build in the default graph, and not in one of its own.")

    def packed(self, tensors: Iterable[Tensor]) -> Structure:
        following = iter(tensors).__next__
        parts = [following() if each else None for each in self._are_tensors]
        return nest.pack_sequence_as(self.specs, parts, expand_composites=True)


def _as_tensor(value: TensorLike, role: str) -> Tensor:
    if value is None or isinstance(value, (tf.SparseTensor, tf.RaggedTensor)):
        return value
    if isinstance(value, tf.Operation) or callable(value):
        raise TypeError(
            f"{role} must return tensors, and returned a {type(value).__name__}. "
            "Wrap it in a function that returns the tensors alone."
        )
    return tf.convert_to_tensor(value)


def _spec_of(value: Tensor) -> TypeSpec:
    if isinstance(value, tf.Tensor):
        return root.TensorSpec(value.shape, value.dtype)
    return None if value is None else root.type_spec_from_value(value)


def refuse_placeholders(ops: Iterable[Operation], role: str) -> None:
    names = [op.name for op in ops if op.type == "Placeholder"]
    if names:
        raise ValueError(
            f"{role} depends on the placeholder {', '.join(map(repr, names))}, "
            "which nothing can feed. Pass the value as an argument instead."
        )
