"""Copies part of a graph, with other tensors for its inputs."""

from __future__ import annotations

from typing import Mapping

from tfcompat.backend import members, nest, private, tf
from tfcompat.contrib.graph_editor import handlers, select
from tfcompat.contrib.graph_editor.naming import make_placeholder_from_tensor, scope_finalize
from tfcompat.contrib.graph_editor.subgraph import SubGraphView, ViewLike, make_view
from tfcompat.contrib.graph_editor.util import ControlOutputs, unique
from tfcompat.core.patching import Function
from tfcompat.types import Graph, Operation, Structure, Tensor


class TransformerInfo:
    """Which op or tensor became which in a copy."""

    def __init__(self, info: handlers.Progress) -> None:
        self._transformed_ops, self._transformed_ts = info.transformed_ops, info.transformed_ts

    def transformed(self, original: Structure, missing_fn: Function | None = None) -> Structure:
        """The copy of each op and tensor in the structure `original`."""
        return _looked_up({**self._transformed_ops, **self._transformed_ts}, original, missing_fn)

    def original(self, transformed: Structure, missing_fn: Function | None = None) -> Structure:
        """What each op and tensor in the structure `transformed` is a copy of."""
        pairs = [*self._transformed_ops.items(), *self._transformed_ts.items()]
        return _looked_up({new: old for old, new in pairs}, transformed, missing_fn)


def _looked_up(
    table: dict[Operation | Tensor, Operation | Tensor],
    structure: Structure,
    missing_fn: Function | None,
) -> Structure:
    def find(each: Operation | Tensor) -> object:
        return table[each] if each in table else missing_fn and missing_fn(each)

    return nest.map_structure(find, structure)


class Transformer:
    """Copies a view op by op, through handlers that a program can replace."""

    def __init__(self) -> None:
        self.transform_op_handler = handlers.copy_op_handler
        self.transform_control_input_handler = handlers.transform_op_if_inside_handler
        self.transform_original_op_handler = handlers.transform_op_if_inside_handler
        self.assign_collections_handler = handlers.assign_renamed_collections_handler
        self.transform_external_input_handler = handlers.replace_t_with_placeholder_handler
        self.transform_external_hidden_input_handler = handlers.keep_t_if_possible_handler

    def __call__(
        self,
        sgv: ViewLike,
        dst_graph: Graph,
        dst_scope: str,
        src_scope: str = "",
        reuse_dst_scope: bool = False,
    ) -> tuple[SubGraphView, TransformerInfo]:
        if not isinstance(dst_graph, tf.Graph):
            raise TypeError(f"Expected a tf.Graph, not {type(dst_graph)}.")
        if dst_scope and not reuse_dst_scope:
            dst_scope = dst_graph.unique_name(dst_scope.rstrip("/"))
        scopes = scope_finalize(dst_scope), scope_finalize(src_scope)
        info = handlers.Progress(make_view(sgv), dst_graph, *scopes)
        outside = self._copy_ops(info)
        for op, new in info.transformed_ops.items():
            waits = [self.transform_control_input_handler(info, each) for each in op.control_inputs]
            private.add_control_inputs(new, [each for each in waits if each is not None])
            if op._original_op is not None:
                origin = self.transform_original_op_handler(info, op._original_op)
                new._original_op = origin or op._original_op
        view, tensors = SubGraphView(list(info.transformed_ops.values())), info.transformed_ts
        view.inputs = [outside[each] for each in info.sgv.inputs if each in outside]
        view.outputs = [tensors[each] for each in info.sgv.outputs if each in tensors]
        return view, TransformerInfo(info)

    def _copy_ops(self, info: handlers.Progress) -> dict[Tensor, Tensor]:
        """It returns what the copy reads in the place of each tensor from outside the view."""
        ops, tensors, shown = info.transformed_ops, info.transformed_ts, set(info.sgv.inputs)
        outside: dict[Tensor, Tensor] = {}
        back_edges = []

        def source(op: Operation, at: int) -> Tensor:
            tensor = op.inputs[at]
            if tensor in tensors:
                return tensors[tensor]
            if tensor.op in info.ops:
                # A loop's back edge, not copied yet. A placeholder stands in until it is.
                back_edges.append((op, at))
                if op.type == "Merge" and at:
                    return source(op, 0)
                return make_placeholder_from_tensor(tensor, info.scope_, "geph_tmp")
            if tensor not in outside:
                handler = self.transform_external_hidden_input_handler
                if tensor in shown:
                    handler = self.transform_external_input_handler
                outside[tensor] = handler(info, tensor)
            return outside[tensor]

        with info.graph_.as_default(), tf.control_dependencies(None):
            for op in sorted(info.ops, key=members.age_rank):
                inputs = [source(op, at) for at in range(len(op.inputs))]
                ops[op], outputs = self.transform_op_handler(info, op, inputs)
                if ops[op] is op:
                    raise ValueError(f"The handler must make a new op, but gave {op.name} back.")
                tensors.update(zip(op.outputs, outputs))
                for old, new in zip([op, *op.outputs], [ops[op], *outputs]):
                    self.assign_collections_handler(info, old, new)
        for op, at in back_edges:
            private.set_input(ops[op], at, tensors[op.inputs[at]])
        return outside


def copy(
    sgv: ViewLike,
    dst_graph: Graph | None = None,
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> tuple[SubGraphView, TransformerInfo]:
    """Copy the ops of `sgv`, with placeholders for its inputs."""
    view = make_view(sgv)
    return Transformer()(view, dst_graph or view.graph, dst_scope, src_scope, reuse_dst_scope)


def copy_with_input_replacements(
    sgv: ViewLike,
    replacement_ts: Mapping[Tensor, Tensor],
    dst_graph: Graph | None = None,
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> tuple[SubGraphView, TransformerInfo]:
    """Copy the ops of `sgv`. The copy reads the same inputs, except for those in the mapping."""
    view, copier = make_view(sgv), Transformer()
    copier.transform_external_input_handler = lambda info, t: (
        replacement_ts[t] if t in replacement_ts else handlers.keep_t_if_possible_handler(info, t)
    )
    return copier(view, dst_graph or view.graph, dst_scope, src_scope, reuse_dst_scope)


def graph_replace(
    target_ts: Structure,
    replacement_ts: Mapping[Tensor, Tensor],
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> Structure:
    """The tensors `target_ts`, computed afresh from the replacements in the mapping."""
    targets = nest.flatten(target_ts)
    control = ControlOutputs(targets[0].graph)
    ops = select.get_walks_intersection_ops(list(replacement_ts), targets, control_ios=control)
    if not ops:
        raise ValueError("No target depends on a tensor that is replaced.")
    # A loop can be copied only as a whole.
    for loop in unique(op._control_flow_context for op in ops):
        if loop is not None and loop.IsWhileContext():
            ends = ([each.op for each in side] for side in (loop.loop_enters, loop.loop_exits))
            ops += select.get_walks_intersection_ops(*ends, control_ios=control)
    scopes = dst_scope, src_scope, reuse_dst_scope
    _, info = copy_with_input_replacements(unique(ops), replacement_ts, None, *scopes)
    return info.transformed(target_ts, lambda unchanged: unchanged)
