"""Puts one thread of an eager process into graph mode."""

from __future__ import annotations

import contextlib
from typing import Iterator

from tfcompat.backend import context, private, tf
from tfcompat.backend.switches import v1_in_this_thread
from tfcompat.types import Graph


@contextlib.contextmanager
def as_base_graph(graph: Graph, v2_control_flow: bool = False) -> Iterator[Graph]:
    """Make `graph` the graph that this thread has when no `as_default` block is open.

    Unlike `graph.as_default()`, this lets `tf.reset_default_graph()` work, and does not have to
    nest with other blocks.
    """
    graphs, switches = private.default_graph_stack, context.context().context_switches
    outer = graphs._global_default_graph, graphs.stack, switches.stack
    graphs._global_default_graph, graphs.stack, switches.stack = graph, [], []
    try:
        with context.graph_mode(), v1_in_this_thread(v2_control_flow):
            yield graph
    finally:
        graphs._global_default_graph, graphs.stack, switches.stack = outer


@contextlib.contextmanager
def graph_block() -> Iterator[Graph]:
    with as_base_graph(tf.Graph()) as graph:
        yield graph


def follow_global_seed(graph: Graph) -> None:
    """Follow `tf.set_random_seed`, without drawing the numbers that an earlier graph drew."""
    graph.seed = context.global_seed()
    if graph.seed is not None:
        first_op_seed = context.internal_operation_seed() // 2
        counters = getattr(private.random_seed, "_graph_to_seed_dict", None)
        if counters is not None:
            counters[graph] = first_op_seed
        else:
            graph._next_id_counter = first_op_seed


def is_in_base_graph(graph: Graph) -> bool:
    """Whether `graph` is this thread's base graph, with no `as_default` block open."""
    graphs = private.default_graph_stack
    return not graphs.stack and graphs._global_default_graph is graph


@contextlib.contextmanager
def using_no_op_seeds(graph: Graph) -> Iterator[None]:
    """Later random ops get the seeds that they would have got without this block."""
    counters = private.random_seed._graph_to_seed_dict
    count = counters.get(graph, 0)
    yield
    counters[graph] = count
