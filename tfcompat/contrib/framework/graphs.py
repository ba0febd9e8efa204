"""Looks into graphs, and edits their definitions."""

from __future__ import annotations

from typing import Container, Iterable, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.types import Graph, Message, Tensor


def get_placeholders(graph: Graph) -> list[Tensor]:
    if not isinstance(graph, tf.Graph):
        raise TypeError(f"`graph` must be a tf.Graph, not {graph!r}.")
    return [op.outputs[0] for op in graph.get_operations() if op.type == "Placeholder"]


def fuse_op(
    graph_def: Message,
    input_nodes: Sequence[str],
    output_nodes: Sequence[str],
    output_dtypes: Sequence[int],
    output_quantized: bool,
    op_name: str,
    op_type: str,
) -> Message:
    """A copy of `graph_def` with one new op for everything between the inputs and the outputs."""
    if not isinstance(graph_def, tf.GraphDef):
        raise TypeError("`graph_def` must be a tf.GraphDef.")
    if isinstance(input_nodes, str) or isinstance(output_nodes, str):
        raise TypeError("`input_nodes` and `output_nodes` must be lists of names.")
    nodes = {node.name: node for node in graph_def.node}
    for name in {*input_nodes, *output_nodes} - set(nodes):
        raise AssertionError(f"The graph has no node {name}.")
    before = _upstream(input_nodes, nodes)
    between = _upstream(output_nodes, nodes, stops=input_nodes) - set(input_nodes)
    for name in sorted(between & before):
        raise TypeError(f"The fused part reads {name}, which is not among `input_nodes`.")

    fused = tf.GraphDef(library=graph_def.library, versions=graph_def.versions)
    fused.node.extend(node for node in graph_def.node if node.name in before)
    whole = fused.node.add(name=op_name, op=op_type, input=input_nodes)
    whole.attr["_output_types"].list.type.extend(output_dtypes)
    whole.attr["_output_quantized"].b = output_quantized
    for number, name in enumerate(output_nodes):
        if len(nodes[name].input) != 1:
            raise AssertionError(f"The output node {name} must have exactly one input.")
        fused.node.extend([nodes[name]])
        fused.node[-1].input[0] = f"{op_name}:{number}" if number else op_name
    placed = before | between
    fused.node.extend(node for node in graph_def.node if node.name not in placed)
    return fused


def _upstream(
    starts: Iterable[str], nodes: Mapping[str, Message], stops: Container[str] = ()
) -> set[str]:
    found, pending = set(), list(starts)
    while pending:
        name = pending.pop().lstrip("^").partition(":")[0]
        if name not in found:
            found.add(name)
            pending += [] if name in stops else nodes[name].input
    return found
