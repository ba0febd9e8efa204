"""A set of ops, seen as a function from its inputs to its outputs."""

from __future__ import annotations

import copy
from typing import Any, Iterable

from tfcompat.contrib.graph_editor import select
from tfcompat.contrib.graph_editor.util import make_list_of_op, make_list_of_t, unique


class SubGraphView:
    """Some ops of a graph, and tensors that pass by them as both inputs and outputs."""

    def __init__(self, inside_ops: Any = (), passthrough_ts: Any = ()) -> None:
        self.ops, passing = make_list_of_op(inside_ops), make_list_of_t(passthrough_ts)
        self.graph: Any = next((each.graph for each in self.ops + passing), None)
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

    def copy(self) -> SubGraphView:
        return copy.copy(self)

    def op(self, op_id: int) -> Any:
        return self.ops[op_id]

    def input_index(self, t: Any) -> int:
        return list(map(id, self.inputs)).index(id(t))

    def output_index(self, t: Any) -> int:
        return list(map(id, self.outputs)).index(id(t))

    def consumers(self) -> list[Any]:
        """The ops outside the view that use its outputs."""
        inside = set(self.ops)
        return unique(op for each in self.outputs for op in each.consumers() if op not in inside)

    def find_op_by_name(self, op_name: str) -> Any:
        for op in self.ops:
            if op.name == op_name:
                return op
        raise ValueError(f"The view has no op named {op_name!r}.")

    def remap(
        self,
        new_input_indices: Iterable[int] | None = None,
        new_output_indices: Iterable[int] | None = None,
    ) -> SubGraphView:
        """A view of the same ops that shows only these inputs and outputs, in this order."""
        view = self.copy()
        if new_input_indices is not None:
            view.inputs = [self.inputs[at] for at in new_input_indices]
        if new_output_indices is not None:
            view.outputs = [self.outputs[at] for at in new_output_indices]
        return view

    def remap_inputs(self, new_input_indices: Iterable[int]) -> SubGraphView:
        return self.remap(new_input_indices)

    def remap_outputs(self, new_output_indices: Iterable[int]) -> SubGraphView:
        return self.remap(None, new_output_indices)


def make_view(*args: Any, **kwargs: Any) -> SubGraphView:
    """A view of what `select_ops_and_ts` finds. A view stays as it is."""
    if len(args) == 1 and isinstance(args[0], SubGraphView):
        return args[0]
    return SubGraphView(*select.select_ops_and_ts(*args, **kwargs))


def make_view_from_scope(scope: str, graph: Any) -> SubGraphView:
    return SubGraphView(select.get_name_scope_ops(graph, scope))
