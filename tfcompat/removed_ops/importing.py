"""Where every way of loading a graph meets the ops that have changed or been removed."""

from __future__ import annotations

import copy

from tfcompat.adapters.wrapping import like
from tfcompat.backend import features, private, tf
from tfcompat.core import modes
from tfcompat.core.patching import Function, Patch, When
from tfcompat.errors import UnsupportedError
from tfcompat.names.removed_ops import ORIGINS
from tfcompat.removed_ops import drift, splicing
from tfcompat.types import Message

_BLOCK_CELLS = {"LSTMBlockCell", "GRUBlockCell"}
_PATCH = Patch(When.BRIEFLY, "A host loads old graphs through the view.", "the importer's check")


def prepared(check: Function, graph_def: Message, *more: object) -> Message:
    """Takes the place of the importer's `check`, which also fills in default attributes."""
    if not isinstance(graph_def, tf.GraphDef):
        graph_def = check(graph_def, *more)
    graph_def = check(drift.restored(graph_def), *more)
    return graph_def if features.HAS_CONTRIB else _without_removed_ops(graph_def)


def _without_removed_ops(graph_def: Message) -> Message:
    """`graph_def` itself, or a copy with plain ops in place of each removed one."""
    bodies = [graph_def.node, *(each.node_def for each in graph_def.library.function)]
    used = {node.op for body in bodies for node in body}
    if used & _BLOCK_CELLS:
        from tfcompat.contrib.rnn import block_gradients

        block_gradients.register()
    # The program may have loaded a library that registers the op again.
    removed = {op for op in used & set(ORIGINS) if private.op_definition(op) is None}
    if not removed:
        return graph_def
    from tfcompat.removed_ops import recipes

    # A function with such an op loads, and fails by name only if it is run.
    _refuse([node for node in graph_def.node if node.op in removed - set(recipes.RECIPES)])
    result = copy.deepcopy(graph_def)
    splicing.replace(result, {op: recipes.RECIPES[op] for op in removed & set(recipes.RECIPES)})
    return result


def _refuse(nodes: list[Message]) -> None:
    examples = {node.op: node.name for node in reversed(nodes)}
    if examples:
        found = ", ".join(
            f"{op} from {ORIGINS[op]} (node {name!r})" for op, name in sorted(examples.items())
        )
        raise UnsupportedError(
            f"This graph holds ops that this TensorFlow cannot run: {found}. If your outputs do "
            "not need them, cut them off with tf.graph_util.extract_sub_graph. Otherwise run the "
            "graph on TensorFlow 1.15, or export it again without them."
        )


def also_in_a_host(load: Function) -> Function:
    """A TF2 host's importer is left unpatched, so its loaders get the hook for one call."""
    if modes.current() != modes.HOST:
        return load

    @like(load)
    def loading(*args: object, **kwargs: object) -> object:
        with _PATCH.in_this_thread(private.importer, "_ProcessGraphDefParam", prepared):
            return load(*args, **kwargs)

    return loading
