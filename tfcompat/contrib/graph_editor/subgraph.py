"""A set of ops, seen as a function from its inputs to its outputs."""

from __future__ import annotations

import copy
from typing import Any, Iterable, Union

from tfcompat.contrib.graph_editor import select
from tfcompat.contrib.graph_editor.util import (
    OpsLike,
    TensorsLike,
    check_graphs,
    make_list_of_op,
    make_list_of_t,
    unique,
)
from tfcompat.types import Graph, Operation, Tensor

# A view, or the ops and tensors to make one of.
ViewLike = Union["SubGraphView", Operation, Tensor, Iterable[Union[Operation, Tensor]]]


def _chosen(tensors: list[Tensor], choices: Iterable[int | Tensor]) -> list[Tensor]:
    places = [each if isinstance(each, int) else tensors.index(each) for each in choices]
    if not all(0 <= at < len(tensors) for at in places):
        raise ValueError(f"The view has {len(tensors)} tensors there, so not all of {places}.")
    return [tensors[at] for at in places]


class SubGraphView:
    """Some ops of a graph, and tensors that pass by them as both inputs and outputs."""

    def __init__(self, inside_ops: OpsLike = (), passthrough_ts: TensorsLike = ()) -> None:
        self.ops, passing = make_list_of_op(inside_ops), make_list_of_t(passthrough_ts)
        check_graphs(*self.ops, *passing)
        self.graph: Graph = next((each.graph for each in self.ops + passing), None)
        inputs, outputs, inner = select.compute_boundary_ts(self.ops)
        touched = set(map(id, inputs + outputs + inner))
        self.passthroughs = [each for each in passing if id(each) not in touched]
        self.inputs, self.outputs = inputs + self.passthroughs, outputs + self.passthroughs

    def __bool__(self) -> bool:
        return self.graph is not None

    def __enter__(self) -> SubGraphView:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __str__(self) -> str:
        if not self:
            return "SubGraphView: empty"
        lines = [f"SubGraphView (graphid={id(self.graph)}):"]
        for side in ("ops", "inputs", "outputs"):
            items = getattr(self, side)
            lines.append(f"** {side}[{len(items)}]:" if items else f"** {side}: empty")
            lines += [f"  {each.name}{' *' * self.is_passthrough(each)}" for each in items]
        return "\n".join(lines) + "\n"

    def copy(self) -> SubGraphView:
        view = copy.copy(self)
        for side in ("ops", "inputs", "outputs", "passthroughs"):
            setattr(view, side, list(getattr(self, side)))
        return view

    def is_passthrough(self, t: Tensor) -> bool:
        return any(t is each for each in self.passthroughs)

    @property
    def connected_inputs(self) -> list[Tensor]:
        return [each for each in self.inputs if not self.is_passthrough(each)]

    @property
    def connected_outputs(self) -> list[Tensor]:
        return [each for each in self.outputs if not self.is_passthrough(each)]

    def op(self, op_id: int) -> Operation:
        return self.ops[op_id]

    def input_index(self, t: Tensor) -> int:
        return list(map(id, self.inputs)).index(id(t))

    def output_index(self, t: Tensor) -> int:
        return list(map(id, self.outputs)).index(id(t))

    def consumers(self) -> list[Operation]:
        """The ops outside the view that use its outputs."""
        inside = set(self.ops)
        return unique(op for each in self.outputs for op in each.consumers() if op not in inside)

    def find_op_by_name(self, op_name: str) -> Operation:
        for op in self.ops:
            if op.name == op_name:
                return op
        raise ValueError(f"The view has no op named {op_name!r}.")

    def remap(
        self,
        new_input_indices: Iterable[int | Tensor] | None = None,
        new_output_indices: Iterable[int | Tensor] | None = None,
    ) -> SubGraphView:
        """A view of the same ops that shows only these inputs and outputs, in this order."""
        view = self.copy()
        if new_input_indices is not None:
            view.inputs = _chosen(self.inputs, new_input_indices)
            if len(unique(view.inputs)) < len(view.inputs):
                raise ValueError("A view cannot show an input twice.")
        if new_output_indices is not None:
            view.outputs = _chosen(self.outputs, new_output_indices)
        return view

    def remap_inputs(self, new_input_indices: Iterable[int | Tensor]) -> SubGraphView:
        return self.remap(new_input_indices)

    def remap_outputs(self, new_output_indices: Iterable[int | Tensor]) -> SubGraphView:
        return self.remap(None, new_output_indices)

    def remap_default(
        self, remove_input_map: bool = True, remove_output_map: bool = True
    ) -> SubGraphView:
        """A view that shows all inputs and outputs again."""
        view, whole = self.copy(), SubGraphView(self.ops, self.passthroughs)
        view.inputs = whole.inputs if remove_input_map else view.inputs
        view.outputs = whole.outputs if remove_output_map else view.outputs
        return view

    def remap_outputs_make_unique(self) -> SubGraphView:
        return self.remap_outputs(unique(self.outputs))

    def remap_outputs_to_consumers(self) -> SubGraphView:
        """A view that shows each output once for each of its users."""
        return self.remap_outputs([each for each in unique(self.outputs) for _ in each.consumers()])

    def remove_unused_ops(self, control_inputs: bool = True) -> SubGraphView:
        """A view without the ops that neither follow its inputs nor lead to its outputs."""
        view, ends = self.copy(), (self.connected_inputs, self.connected_outputs)
        used = select.get_walks_union_ops(*ends, within_ops=self.ops, control_inputs=control_inputs)
        view.ops = select.filter_ops(self.ops, set(used).__contains__)
        return view


def make_view(*args: Any, **kwargs: Any) -> SubGraphView:
    """A view of what `select_ops_and_ts` finds. A view stays as it is."""
    is_view = len(args) == 1 and isinstance(args[0], SubGraphView)
    view: SubGraphView = (
        args[0] if is_view else SubGraphView(*select.select_ops_and_ts(*args, **kwargs))
    )
    if view and kwargs.get("graph") not in (None, view.graph):
        raise ValueError("The view belongs to another graph.")
    return view


def make_view_from_scope(scope: str, graph: Graph) -> SubGraphView:
    return SubGraphView(select.get_name_scope_ops(graph, scope))
