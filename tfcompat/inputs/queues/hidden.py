"""Adds ops to a program's graph without letting the program, or the files it writes, see them."""

from __future__ import annotations

from typing import Mapping

from tfcompat.backend import members, tf
from tfcompat.core.patching import Patch, When
from tfcompat.inputs.graph_walk import unfinalized
from tfcompat.types import Graph, Operation, Session, Tensor

_SCOPE = "tfcompat_chunks"
Patch(
    When.USED,
    "The program, and the files that it writes, must not see the ops of the speed-up.",
    "get_operations and _as_graph_def of a graph that has a sped-up queue",
)


def add(graph: Graph, scratch: Graph, inputs: Mapping[str, Tensor]) -> str:
    """Import `scratch` into `graph`, and return the prefix that its names have there."""
    definition = scratch.as_graph_def()
    _check_kernels(scratch)
    with unfinalized(graph):
        with tf.Graph.as_default(graph), graph.control_dependencies(None), graph.device(None):
            with graph.colocate_with(None, ignore_existing=True), graph.name_scope(None):
                _hide(graph)
                prefix = f"{graph.unique_name(_SCOPE)}/"
                tf.import_graph_def(definition, dict(inputs), name=prefix)
    return prefix


def is_hidden(op: Operation) -> bool:
    return bool(op.name.startswith(_SCOPE))


def _check_kernels(scratch: Graph) -> None:
    """One op without a kernel would stop the program's session from running anything."""
    with scratch_session(scratch) as session:
        members.take_in_new_ops(session)


def scratch_session(graph: Graph = None) -> Session:
    config = tf.ConfigProto(device_count={"GPU": 0}, allow_soft_placement=True)
    return tf.Session(graph=graph, config=config)


def _hide(graph: Graph) -> None:
    if not hasattr(graph, "hides_chunk_ops"):
        graph.hides_chunk_ops, get_operations = True, graph.get_operations
        graph.get_operations = lambda: [op for op in get_operations() if not is_hidden(op)]
        members.leave_out_of_definitions(graph, is_hidden)
