"""Replaces a node with a subgraph that ends in a node of the same name.

The subgraph starts from one `IdentityN` of the node's inputs, on which its constants also depend.
That keeps all of it in the node's own loop or branch.
"""

from __future__ import annotations

from typing import Callable, Mapping, NamedTuple

from tfcompat.backend import tf
from tfcompat.types import Attributes, DType, Graph, Message, Operation, Tensor


class Recipe(NamedTuple):
    # From a node's attributes to the types of its inputs.
    inputs: Callable[[Attributes], list[DType]]
    # The names of the op's outputs.
    outputs: str
    # From the attributes and the inputs, whose shapes are unknown, to the outputs.
    compute: Callable[..., list[Tensor]]
    # From the attributes to whether the node needs replacing.
    applies: Callable[[Attributes], bool] = lambda attrs: True


def replace(graph_def: Message, recipes: Mapping[str, Recipe]) -> None:
    """Rewrite each node that has a recipe, in the graph and in its functions."""
    added: list[Message] = []
    _replace_in(graph_def.node, recipes, added, lambda tensor: tensor.name)
    for function in graph_def.library.function:
        renamed = {
            f"{node.name}:{output}:0": f"{node.name}:output:{index}"
            for node in _chosen(function.node_def, recipes)
            for index, output in enumerate(recipes[node.op].outputs.split())
        }
        for node in function.node_def:
            node.input[:] = [renamed.get(name, name) for name in node.input]
        for key, name in list(function.ret.items()):
            function.ret[key] = renamed.get(name, name)
        _replace_in(function.node_def, recipes, added, _name_in_a_function)
    graph_def.library.function.extend(added)


def _chosen(nodes: Message, recipes: Mapping[str, Recipe]) -> list[Message]:
    return [node for node in nodes if node.op in recipes and recipes[node.op].applies(node.attr)]


def _replace_in(
    nodes: Message,
    recipes: Mapping[str, Recipe],
    functions: list[Message],
    name_of: Callable[[Tensor], str],
) -> None:
    for node in _chosen(nodes, recipes):
        graph, gate, results = _build(node, recipes[node.op])
        functions.extend(graph.as_graph_def().library.function)
        for op in graph.get_operations():
            if op.type == "Placeholder":
                continue
            inputs = [*map(name_of, op.inputs), *(f"^{each.name}" for each in op.control_inputs)]
            new = nodes.add()
            new.CopyFrom(op.node_def)
            new.device = node.device
            new.input[:] = node.input if op is gate else inputs or [f"^{gate.name}"]
        _forward(node, results, name_of)


def _build(node: Message, recipe: Recipe) -> tuple[Graph, Operation, list[Tensor]]:
    with tf.Graph().as_default() as graph, tf.name_scope(f"{node.name}/{node.op}"):
        inputs = tf.identity_n([tf.placeholder(dtype) for dtype in recipe.inputs(node.attr)])
        return graph, inputs[0].op, recipe.compute(node.attr, *inputs)


def _forward(node: Message, results: list[Tensor], name_of: Callable[[Tensor], str]) -> None:
    """Turn `node` into an identity of `results`. It keeps notes such as `_output_shapes`."""
    for key in [key for key in node.attr if not key.startswith("_")]:
        del node.attr[key]
    node.input[:] = map(name_of, results)
    types = [each.dtype.as_datatype_enum for each in results]
    if len(types) == 1:
        node.op, node.attr["T"].type = "Identity", types[0]
    else:
        node.op = "IdentityN"
        node.attr["T"].list.type.extend(types)


def _name_in_a_function(tensor: Tensor) -> str:
    """There, a tensor is an index into one of its op's named outputs."""
    op, index = tensor.op, tensor.value_index
    for output in op.op_def.output_arg:
        count = op.get_attr(output.number_attr) if output.number_attr else 1
        if output.type_list_attr:
            count = len(op.get_attr(output.type_list_attr))
        if index < count:
            break
        index -= count
    return f"{op.name}:{output.name}:{index}"
