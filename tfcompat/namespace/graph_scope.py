"""Puts one thread of an eager process into graph mode."""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

from tfcompat.namespace.backend import context, ops, tf
from tfcompat.namespace.switches import v1_in_this_thread


@contextlib.contextmanager
def as_base_graph(graph: Any) -> Iterator[Any]:
    """Make `graph` the graph that this thread has when no `as_default` block is open.

    Unlike `graph.as_default()`, this lets `tf.reset_default_graph()` work, and does not have to
    nest with other blocks.
    """
    graphs, switches = ops._default_graph_stack, context.context().context_switches
    outer = graphs._global_default_graph, graphs.stack, switches.stack
    graphs._global_default_graph, graphs.stack, switches.stack = graph, [], []
    try:
        with context.graph_mode(), v1_in_this_thread():
            yield graph
    finally:
        graphs._global_default_graph, graphs.stack, switches.stack = outer


@contextlib.contextmanager
def graph_block() -> Iterator[Any]:
    with as_base_graph(tf.Graph()) as graph:
        yield graph
