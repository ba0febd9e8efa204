"""The record scope: the stretch between a read and its batch, in which a thread builds a graph."""

from __future__ import annotations

import contextlib
import threading
from typing import Any, Callable

from tfcompat.backend import context, members, tf
from tfcompat.backend.graph_scope import as_base_graph, is_in_base_graph
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.components import components, rebuild
from tfcompat.types import Graph, Structure, Tensor, Variable


class _Scope(threading.local):
    graph: Graph = None
    blocks: contextlib.ExitStack


_scope = _Scope()
# Until a pipeline exists there are no record tensors to look for.
_was_used = False


def is_active() -> bool:
    """Whether new ops go to a pipeline's graph because of a read, with no block open inside."""
    graph = _scope.graph
    return graph is not None and is_in_base_graph(graph) and not tf.executing_eagerly()


def is_eager() -> bool:
    """Whether the caller's code is eager code, as the caller sees it."""
    return tf.executing_eagerly() or is_active()


def is_in_a_function() -> bool:
    """Whether the caller is being traced, so that what it does now is not done in each call."""
    return not tf.executing_eagerly() and bool(tf.get_default_graph().building_function)


def refuse_in_a_function(action: str) -> None:
    if is_in_a_function():
        raise GraphNeededError(
            f"A traced function cannot {action} of an eager pipeline, as it would do so only once. "
            "Do that outside the function."
        )


def active_graph() -> Graph:
    return _scope.graph if is_active() else None


def enter(graph: Graph) -> bool:
    """Send new ops to `graph`. False if an open block, such as a `py_function`, forbids that."""
    global _was_used
    _was_used = True
    if active_graph() is graph:
        return True
    leave()
    is_outermost = len(context.context().context_switches.stack) <= 1
    if _scope.graph is not None or not is_outermost or not tf.executing_eagerly():
        return False
    _scope.graph, _scope.blocks = graph, contextlib.ExitStack()
    _scope.blocks.enter_context(as_base_graph(graph))
    members.keep_variable_creator(graph, _create_variable)
    return True


def leave() -> None:
    if is_active() and members.control_flow_of(_scope.graph) is None:
        _scope.graph = None
        _scope.blocks.close()


def is_record(value: object) -> bool:
    return hasattr(type(value), "real_value")


def records_in(structure: Structure) -> list[Tensor]:
    return [part for part in components(structure) if is_record(part)] if _was_used else []


def real_values(structure: Structure) -> Structure:
    """Leave the scope, and give `structure` with each record tensor replaced by its value."""
    leave()
    return _evaluated(structure)


def _evaluated(structure: Structure) -> Structure:
    if not records_in(structure):
        return structure
    parts = [part.real_value() if is_record(part) else part for part in components(structure)]
    with context.eager_mode():
        return rebuild(structure, parts)


def _create_variable(create: Callable[..., Variable], **kwargs: Any) -> Variable:
    """A variable belongs to the eager program, even one made between a read and its batch."""
    if not is_active():
        return create(**kwargs)
    was_looked_at = _scope.graph.pipeline.looks > 0
    kwargs["initial_value"] = _evaluated(kwargs.get("initial_value"))
    with context.eager_mode():
        variable = create(**kwargs)
    if was_looked_at:
        leave()  # A random initial value brought the thread back, and a model may follow.
    return variable
