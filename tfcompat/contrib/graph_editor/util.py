"""Lists of ops and tensors, and the control edges that a graph records only one way."""

from __future__ import annotations

from typing import Any, Iterable, Sequence, Union

from tfcompat.backend import tf
from tfcompat.types import Graph, Operation, Tensor

# One of them, several, or all those of a graph.
OpsLike = Union[Operation, Iterable[Operation], Graph]
TensorsLike = Union[Tensor, Iterable[Tensor], Graph]


def unique(items: Iterable[Any]) -> list[Any]:
    """The items in order, each once. Tensors need not be hashable."""
    return list({id(each): each for each in items}.values())


class ListView(Sequence[object]):
    """Shows a list, and allows no change to it."""

    def __init__(self, list_: list[object]) -> None:
        if not isinstance(list_, list):
            raise TypeError(f"Expected a list, not {type(list_)}.")
        self._items = list_

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, at: int | slice) -> Any:
        return self._items[at]

    def __add__(self, other: Iterable[object]) -> list[object]:
        return [*self, *other]


def is_iterable(obj: object) -> bool:
    """A tensor counts as one thing."""
    return isinstance(obj, Iterable) and not isinstance(obj, tf.Tensor)


def check_graphs(*args: Operation | Tensor) -> None:
    """Refuse ops, tensors or views of more than one graph."""
    if len({each.graph for each in args} - {None}) > 1:
        raise ValueError("The items belong to different graphs.")


def get_unique_graph(
    tops: Graph | Iterable[Operation | Tensor],
    check_types: type | tuple[type, ...] | None = None,
    none_if_empty: bool = False,
) -> Graph | None:
    """The one graph that the ops and tensors belong to."""
    if isinstance(tops, tf.Graph):
        return tops
    items: list[Operation | Tensor] = list(tops)
    kinds = check_types or (tf.Operation, tf.Tensor)
    if not all(isinstance(each, kinds) for each in items):
        raise TypeError(f"Each item must be of {kinds}: {items}")
    check_graphs(*items)
    if not items and not none_if_empty:
        raise ValueError("An empty list has no graph.")
    return items[0].graph if items else None


def _listed(
    given: OpsLike | TensorsLike, kind: type, check_graph: bool, allow_graph: bool, ignore: bool
) -> list[Any]:
    if isinstance(given, tf.Graph):
        if not allow_graph:
            raise TypeError("A whole graph is not allowed here.")
        return list(given.get_operations() if kind is tf.Operation else get_tensors(given))
    items = list(given) if is_iterable(given) else [given]
    if check_graph:
        get_unique_graph(items, None if ignore else kind, none_if_empty=True)
    return [each for each in items if isinstance(each, kind)]


def make_list_of_op(
    ops: OpsLike, check_graph: bool = True, allow_graph: bool = True, ignore_ts: bool = False
) -> list[Operation]:
    """An op, several ops or a graph, as a list of ops."""
    return _listed(ops, tf.Operation, check_graph, allow_graph, ignore_ts)


def make_list_of_t(
    ts: TensorsLike, check_graph: bool = True, allow_graph: bool = True, ignore_ops: bool = False
) -> list[Tensor]:
    """A tensor, several tensors or a graph, as a list of tensors."""
    return _listed(ts, tf.Tensor, check_graph, allow_graph, ignore_ops)


def get_tensors(graph: Graph) -> list[Tensor]:
    return [tensor for op in graph.get_operations() for tensor in op.outputs]


def get_generating_ops(ts: TensorsLike) -> list[Operation]:
    return [tensor.op for tensor in make_list_of_t(ts, allow_graph=False)]


def get_consuming_ops(ts: TensorsLike) -> list[Operation]:
    return unique(op for each in make_list_of_t(ts, allow_graph=False) for op in each.consumers())


class ControlOutputs:
    """For each op of a graph, the ops that have it as a control input."""

    def __init__(self, graph: Graph) -> None:
        if not isinstance(graph, tf.Graph):
            raise TypeError(f"Expected a tf.Graph, not {type(graph)}.")
        self.graph, self._version = graph, None
        self.update()

    def update(self) -> ControlOutputs:
        """Catch up with the ops that the graph has gained."""
        if self._version != self.graph.version:
            self._version = self.graph.version
            self._waiting: dict[Operation, list[Operation]] = {}
            for op in self.graph.get_operations():
                for earlier in unique(op.control_inputs):
                    self._waiting.setdefault(earlier, []).append(op)
        return self

    def get_all(self) -> dict[Operation, list[Operation]]:
        return self._waiting

    def get(self, op: Operation) -> Sequence[Operation]:
        return self._waiting.get(op, ())
