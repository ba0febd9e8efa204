"""The nodes of a graph or of one function, which spell the names of their tensors differently."""

from __future__ import annotations

from typing import Callable, Collection, Iterable, List, Mapping, Optional, Sequence

from tfcompat.backend import members, tf
from tfcompat.exports import signatures
from tfcompat.types import Array, Graph, Message, Operation

# None stands for an unknown rank or size.
Sizes = Optional[List[Optional[int]]]
_PASS_ON = ("Enter", "Identity", "Switch")


def node_name(tensor: str) -> str:
    return tensor.lstrip("^").partition(":")[0]


class Body:
    """The top level of `definition`, which was made of `graph`."""

    def __init__(self, nodes: Message, graph: Graph) -> None:
        self.nodes, self._graph = nodes, graph
        self.by_name = {node.name: node for node in nodes}
        self.has_loops = any(node.op == "Enter" for node in nodes)

    def graph(self) -> Graph:
        return self._graph

    def outputs(self, node: Message) -> list[str]:
        count = sum(
            len(signatures.dtypes_of(node, each))
            for each in signatures.definition(node.op).output_arg
        )
        return [f"{node.name}:{index}" if index else node.name for index in range(count)]

    def index(self, tensor: str) -> int:
        return int(tensor.partition(":")[2] or 0)

    def op(self, name: str) -> Operation | None:
        """The live op that a node stands for."""
        try:
            return self.graph() and self.graph().get_operation_by_name(name)
        except KeyError:
            return None

    def shape(self, tensor: str) -> Sizes:
        node, index = self.by_name[node_name(tensor)], self.index(tensor)
        if "_output_shapes" in node.attr:
            return _sizes(node.attr["_output_shapes"].list.shape[index])
        op = self.op(node.name)
        return None if op is None else _sizes(op.outputs[index].shape.as_proto())

    def source(self, tensor: str) -> Message | None:
        """The node that computes a tensor, which may be outside its loop or branch."""
        node = self.by_name.get(node_name(tensor))
        return self.source(node.input[0]) if node is not None and node.op in _PASS_ON else node

    def constant(self, tensor: str) -> Array | None:
        node = self.source(tensor)
        if node is None or node.op != "Const":
            return None
        return tf.make_ndarray(node.attr["value"].tensor)

    def ancestors(self, tensors: Iterable[str]) -> set[str]:
        """The names of the nodes that these tensors need, including their own."""
        found, waiting = set(), list(tensors)
        while waiting:
            name = node_name(waiting.pop())
            if name not in found and name in self.by_name:
                found.add(name)
                waiting.extend(self.by_name[name].input)
        return found

    def add(self, additions: Mapping[str, Sequence[Message]]) -> None:
        """Put new nodes before the one of each name. Programs take the last node for the output."""
        order: dict[str, int] = {}
        for name in self.by_name:
            for node in additions.get(name, ()):
                order[node.name] = len(order)
            order[name] = len(order)
        self.nodes.extend(node for nodes in additions.values() for node in nodes)
        self.nodes.sort(key=lambda node: order[node.name])
        self.by_name = {node.name: node for node in self.nodes}

    def rewire(self, replaced: Mapping[str, str]) -> None:
        """Let the readers of each tensor read another."""
        for node in self.nodes:
            if not replaced.keys().isdisjoint(node.input):
                node.input[:] = [_follow(replaced, name) for name in node.input]

    def remove(self, names: Collection[str]) -> None:
        for at in reversed(range(len(self.nodes))):
            node = self.nodes[at]
            if node.name in names:
                del self.by_name[node.name], self.nodes[at]
            elif "_class" in node.attr:
                _colocate_without(node, names)

    def remove_unused(self, may_go: Callable[[Message], bool]) -> None:
        chosen = {node.name for node in self.nodes if may_go(node)}
        if chosen:
            self.remove(chosen - self.ancestors([*self.results(), *(self.by_name.keys() - chosen)]))

    def results(self) -> list[str]:
        return []


class FunctionBody(Body):
    def __init__(self, function: Message, graph: Graph) -> None:
        super().__init__(function.node_def, graph)
        self.function = function

    def graph(self) -> Graph | None:
        return members.graph_of_function(self._graph, self.function.signature.name)

    def outputs(self, node: Message) -> list[str]:
        return [
            f"{node.name}:{each.name}:{index}"
            for each in signatures.definition(node.op).output_arg
            for index in range(len(signatures.dtypes_of(node, each)))
        ]

    def index(self, tensor: str) -> int:
        return self.outputs(self.by_name[node_name(tensor)]).index(tensor)

    def shape(self, tensor: str) -> Sizes:
        arguments = [each.name for each in self.function.signature.input_arg]
        if tensor not in arguments:
            is_an_op = signatures.is_tensorflows(self.by_name[node_name(tensor)].op)
            return super().shape(tensor) if is_an_op else None
        at, graph = arguments.index(tensor), self.graph()
        noted = getattr(self.function, "arg_attr", {})
        if at in noted and "_output_shapes" in noted[at].attr:
            return _sizes(noted[at].attr["_output_shapes"].list.shape[0])
        return None if graph is None else _sizes(graph.inputs[at].shape.as_proto())

    def rewire(self, replaced: Mapping[str, str]) -> None:
        super().rewire(replaced)
        for key, name in list(self.function.ret.items()):
            self.function.ret[key] = _follow(replaced, name)

    def results(self) -> list[str]:
        return [*self.function.ret.values(), *getattr(self.function, "control_ret", {}).values()]


def _sizes(shape: Message) -> Sizes:
    return None if shape.unknown_rank else [None if d.size < 0 else d.size for d in shape.dim]


def _follow(replaced: Mapping[str, str], name: str) -> str:
    while name in replaced:
        name = replaced[name]
    return name


def _colocate_without(node: Message, names: Collection[str]) -> None:
    groups = node.attr["_class"].list.s
    groups[:] = [each for each in groups if each.decode().partition("@")[2] not in names]
    if not groups:
        del node.attr["_class"]
