"""Copies part of a graph, with other tensors for its inputs."""

from __future__ import annotations

from typing import Any, Callable, Mapping

from tfcompat.backend import nest, tf
from tfcompat.contrib.graph_editor import select
from tfcompat.contrib.graph_editor.subgraph import SubGraphView, make_view
from tfcompat.contrib.graph_editor.util import ControlOutputs, unique

_STANDARD_COLLECTIONS = [key for name, key in vars(tf.GraphKeys).items() if name.isupper()]


class TransformerInfo:
    """Which op or tensor became which in a copy."""

    def __init__(self) -> None:
        self._transformed_ops: dict[Any, Any] = {}
        self._transformed_ts: dict[Any, Any] = {}

    def transformed(self, original: Any, missing_fn: Any = None) -> Any:
        """The copy of each op and tensor in the structure `original`."""
        return _looked_up({**self._transformed_ops, **self._transformed_ts}, original, missing_fn)

    def original(self, transformed: Any, missing_fn: Any = None) -> Any:
        """What each op and tensor in the structure `transformed` is a copy of."""
        pairs = [*self._transformed_ops.items(), *self._transformed_ts.items()]
        return _looked_up({new: old for old, new in pairs}, transformed, missing_fn)


def _looked_up(table: dict[Any, Any], structure: Any, missing_fn: Any) -> Any:
    def find(each: Any) -> Any:
        return table[each] if each in table else missing_fn and missing_fn(each)

    return nest.map_structure(find, structure)


class _Copier:
    def __init__(self, sgv: Any, graph: Any, dst_scope: str, src_scope: str, reuse: bool) -> None:
        self.view: Any = make_view(sgv)
        self.graph: Any = graph or self.view.graph
        dst_scope, src_scope = dst_scope.rstrip("/"), src_scope.rstrip("/")
        if dst_scope and not reuse:
            dst_scope = self.graph.unique_name(dst_scope)
        self._from, self._to = src_scope and f"{src_scope}/", dst_scope and f"{dst_scope}/"
        self.info = TransformerInfo()

    def placeholder_for(self, tensor: Any) -> Any:
        name = f"{self._to}geph__{tensor.op.name.rpartition('/')[2]}_{tensor.value_index}"
        return tf.placeholder(tensor.dtype, tensor.shape, name)

    def kept(self, tensor: Any) -> Any:
        return tensor if tensor.graph is self.graph else self.placeholder_for(tensor)

    def _renamed(self, name: str) -> str:
        if not name.startswith(self._from):
            raise ValueError(f"{name} is not in the scope {self._from}")
        return self._to + name[len(self._from) :]

    def run(self, input_for: Callable[[Any], Any]) -> tuple[SubGraphView, TransformerInfo]:
        ops, tensors = self.info._transformed_ops, self.info._transformed_ts
        members, shown = set(self.view.ops), set(self.view.inputs)
        outside: dict[Any, Any] = {}
        back_edges = []

        def source(op: Any, at: int) -> Any:
            tensor = op.inputs[at]
            if tensor in tensors:
                return tensors[tensor]
            if tensor.op in members:
                # It comes later, round a loop. A stand-in holds its place until then.
                back_edges.append((op, at))
                return source(op, 0) if op.type == "Merge" and at else self.placeholder_for(tensor)
            if tensor not in outside:
                outside[tensor] = input_for(tensor) if tensor in shown else self.kept(tensor)
            return outside[tensor]

        with self.graph.as_default(), tf.control_dependencies(None):
            for op in sorted(members, key=lambda op: op._id):
                ops[op] = self._copy(op, [source(op, at) for at in range(len(op.inputs))])
                tensors.update(zip(op.outputs, ops[op].outputs))
        for op, at in back_edges:
            ops[op]._update_input(at, tensors[op.inputs[at]])
        for op, new in ops.items():
            waits = [ops.get(each, each) for each in op.control_inputs]
            new._add_control_inputs([each for each in waits if each.graph is self.graph])
        self._join_collections({**ops, **tensors})
        view = SubGraphView(list(ops.values()))
        view.inputs = [outside[each] for each in self.view.inputs if each in outside]
        view.outputs = [tensors[each] for each in self.view.outputs if each in tensors]
        return view, self.info

    def _copy(self, op: Any, inputs: list[Any]) -> Any:
        name = self.graph.unique_name(self._renamed(op.name))
        new = self.graph.create_op(
            op.type,
            inputs,
            [each.dtype for each in op.outputs],
            op._input_types,
            f"{name}/",
            dict(op.node_def.attr),
            op.op_def,
            compute_device=False,
        )
        new._set_device(op.device)
        return new

    def _join_collections(self, copies: dict[Any, Any]) -> None:
        for key in self.view.graph.get_all_collection_keys():
            for each in self.view.graph.get_collection(key):
                if isinstance(each, (tf.Operation, tf.Tensor)) and each in copies:
                    renamed = key if key in _STANDARD_COLLECTIONS else self._renamed(key)
                    self.graph.add_to_collection(renamed, copies[each])


def copy(
    sgv: Any,
    dst_graph: Any = None,
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> tuple[SubGraphView, TransformerInfo]:
    """Copy the ops of `sgv`, with placeholders for its inputs."""
    copier = _Copier(sgv, dst_graph, dst_scope, src_scope, reuse_dst_scope)
    return copier.run(copier.placeholder_for)


def copy_with_input_replacements(
    sgv: Any,
    replacement_ts: Mapping[Any, Any],
    dst_graph: Any = None,
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> tuple[SubGraphView, TransformerInfo]:
    """Copy the ops of `sgv`. The copy reads the same inputs, except for those in the mapping."""
    copier = _Copier(sgv, dst_graph, dst_scope, src_scope, reuse_dst_scope)
    return copier.run(lambda t: replacement_ts[t] if t in replacement_ts else copier.kept(t))


def graph_replace(
    target_ts: Any,
    replacement_ts: Mapping[Any, Any],
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> Any:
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
