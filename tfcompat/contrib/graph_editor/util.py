"""Lists of ops and tensors, and the control edges that a graph records only one way."""

from __future__ import annotations

from typing import Any, Iterable

from tfcompat.backend import tf


def unique(items: Iterable[Any]) -> list[Any]:
    """The items in order, each once. Tensors need not be hashable."""
    return list({id(each): each for each in items}.values())


def _listed(
    given: Any, kind: type, check_graph: bool, allow_graph: bool, ignore: bool
) -> list[Any]:
    if isinstance(given, tf.Graph):
        if not allow_graph:
            raise TypeError("A whole graph is not allowed here.")
        return list(given.get_operations() if kind is tf.Operation else get_tensors(given))
    is_single = isinstance(given, tf.Tensor) or not isinstance(given, Iterable)
    items = [given] if is_single else list(given)
    if check_graph:
        if not ignore and not all(isinstance(each, kind) for each in items):
            raise TypeError(f"Each item must be a tf.{kind.__name__}: {items}")
        if len({each.graph for each in items}) > 1:
            raise ValueError("The items belong to different graphs.")
    return [each for each in items if isinstance(each, kind)]


def make_list_of_op(
    ops: Any, check_graph: bool = True, allow_graph: bool = True, ignore_ts: bool = False
) -> list[Any]:
    """An op, several ops or a graph, as a list of ops."""
    return _listed(ops, tf.Operation, check_graph, allow_graph, ignore_ts)


def make_list_of_t(
    ts: Any, check_graph: bool = True, allow_graph: bool = True, ignore_ops: bool = False
) -> list[Any]:
    """A tensor, several tensors or a graph, as a list of tensors."""
    return _listed(ts, tf.Tensor, check_graph, allow_graph, ignore_ops)


def get_tensors(graph: Any) -> list[Any]:
    return [tensor for op in graph.get_operations() for tensor in op.outputs]


def get_generating_ops(ts: Any) -> list[Any]:
    return [tensor.op for tensor in make_list_of_t(ts, allow_graph=False)]


def get_consuming_ops(ts: Any) -> list[Any]:
    return unique(op for each in make_list_of_t(ts, allow_graph=False) for op in each.consumers())


class ControlOutputs:
    """For each op of a graph, the ops that have it as a control input."""

    def __init__(self, graph: Any) -> None:
        if not isinstance(graph, tf.Graph):
            raise TypeError(f"Expected a tf.Graph, not {type(graph)}.")
        self.graph, self._version = graph, None
        self.update()

    def update(self) -> ControlOutputs:
        """Catch up with the ops that the graph has gained."""
        if self._version != self.graph.version:
            self._version = self.graph.version
            self._waiting: dict[Any, list[Any]] = {}
            for op in self.graph.get_operations():
                for earlier in unique(op.control_inputs):
                    self._waiting.setdefault(earlier, []).append(op)
        return self

    def get_all(self) -> dict[Any, list[Any]]:
        return self._waiting

    def get(self, op: Any) -> Any:
        return self._waiting.get(op, ())
