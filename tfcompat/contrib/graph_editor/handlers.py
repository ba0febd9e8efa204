"""The steps of a `Transformer`. A program can put its own in the place of each."""

from __future__ import annotations

import copy
from typing import Callable, Sequence

from tfcompat.backend import private, tf
from tfcompat.contrib.graph_editor.naming import make_placeholder_from_tensor
from tfcompat.contrib.graph_editor.subgraph import SubGraphView
from tfcompat.types import Graph, Message, Operation, Tensor

_STANDARD_COLLECTIONS = [key for name, key in vars(tf.GraphKeys).items() if name.isupper()]


class Progress:
    """What a handler is told of the copy under way. A trailing underscore marks the destination."""

    def __init__(self, sgv: SubGraphView, dst_graph: Graph, dst_scope: str, src_scope: str) -> None:
        self.sgv, self.ops = sgv, frozenset(sgv.ops)
        self.graph, self.graph_ = sgv.graph, dst_graph
        self.scope, self.scope_ = src_scope, dst_scope
        self.transformed_ops: dict[Operation, Operation] = {}
        self.transformed_ts: dict[Tensor, Tensor] = {}
        self.collections = {
            key: self.graph.get_collection(key) for key in self.graph.get_all_collection_keys()
        }
        self.keys_by_id: dict[int, list[str]] = {}
        for key, items in self.collections.items():
            for each in set(map(id, items)):
                self.keys_by_id.setdefault(each, []).append(key)

    def new_name(self, name: str) -> str:
        if not name.startswith(self.scope):
            raise ValueError(f"{name} is not in the scope {self.scope}")
        return self.scope_ + name[len(self.scope) :]


def replace_t_with_placeholder_handler(info: Progress, t: Tensor) -> Tensor:
    with info.graph_.as_default():
        return make_placeholder_from_tensor(t, info.scope_)


def keep_t_if_possible_handler(info: Progress, t: Tensor) -> Tensor:
    """The tensor itself within one graph, and a placeholder in another."""
    return t if info.graph is info.graph_ else replace_t_with_placeholder_handler(info, t)


def assign_renamed_collections_handler(
    info: Progress, elem: Operation | Tensor, elem_: Operation | Tensor
) -> None:
    """Put the copy in the collections of the original. A program's own move to the new scope."""
    for key in info.keys_by_id.get(id(elem), ()):
        renamed = key if key in _STANDARD_COLLECTIONS else info.new_name(key)
        info.graph_.add_to_collection(renamed, elem_)


def transform_op_if_inside_handler(
    info: Progress, op: Operation, keep_if_possible: bool = True
) -> Operation | None:
    """The copy of `op`. One outside the view is kept within one graph, and dropped in another."""
    if op in info.ops:
        return info.transformed_ops[op]
    return op if keep_if_possible and info.graph is info.graph_ else None


def copy_op_handler(
    info: Progress,
    op: Operation,
    new_inputs: Sequence[Tensor],
    copy_shape: bool = False,
    nodedef_fn: Callable[[Message], Message] | None = None,
) -> tuple[Operation, list[Tensor]]:
    """A copy of `op` that reads `new_inputs`, and its outputs."""
    node = copy.deepcopy(op.node_def)
    node.name = info.graph_.unique_name(info.new_name(op.name))
    if nodedef_fn is not None:
        node = nodedef_fn(node)
    with info.graph_.as_default(), tf.control_dependencies(None):
        new = info.graph_.create_op(
            node.op,
            list(new_inputs),
            [each.dtype for each in op.outputs],
            op._input_types,
            f"{node.name}/",
            dict(node.attr),
            compute_device=False,
        )
    private.set_device(new, node.device)
    if copy_shape:
        for old, output in zip(op.outputs, new.outputs):
            output.set_shape(old.shape)
    return new, new.outputs
