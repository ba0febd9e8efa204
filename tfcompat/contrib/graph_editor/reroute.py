"""Changes the inputs of existing ops."""

from __future__ import annotations

from tfcompat.backend import private
from tfcompat.contrib.graph_editor.subgraph import SubGraphView, ViewLike, make_view
from tfcompat.contrib.graph_editor.util import (
    OpsLike,
    TensorsLike,
    check_graphs,
    get_consuming_ops,
    make_list_of_op,
    make_list_of_t,
    unique,
)
from tfcompat.types import Operation, Tensor


def _reroute(
    pairs: list[tuple[Tensor, Tensor]], can_modify: OpsLike | None, cannot_modify: OpsLike | None
) -> int:
    allowed = None if can_modify is None else set(make_list_of_op(can_modify))
    barred = set(make_list_of_op(() if cannot_modify is None else cannot_modify))
    for new, old in pairs:
        if not (
            new.dtype.is_compatible_with(old.dtype) and new.shape.is_compatible_with(old.shape)
        ):
            raise ValueError(f"{new} cannot take the place of {old}.")
    # Find every change before making any, or a swap would undo itself.
    changes = [
        (op, at, new)
        for new, old in pairs
        if new is not old
        for op in unique(old.consumers())
        if op not in barred and (allowed is None or op in allowed)
        for at, each in enumerate(op.inputs)
        if each is old
    ]
    for op, at, new in changes:
        private.set_input(op, at, new)
    return len(changes)


def _paired(ts0: TensorsLike, ts1: TensorsLike) -> list[tuple[Tensor, Tensor]]:
    first, second = make_list_of_t(ts0), make_list_of_t(ts1)
    if len(first) != len(second):
        raise ValueError(f"{len(first)} tensors cannot be paired with {len(second)}.")
    return list(zip(first, second))


def reroute_ts(
    ts0: TensorsLike,
    ts1: TensorsLike,
    can_modify: OpsLike | None = None,
    cannot_modify: OpsLike | None = None,
) -> int:
    """Have the users of `ts1` read `ts0` instead. Returns how many inputs changed."""
    return _reroute(_paired(ts0, ts1), can_modify, cannot_modify)


def swap_ts(
    ts0: TensorsLike,
    ts1: TensorsLike,
    can_modify: OpsLike | None = None,
    cannot_modify: OpsLike | None = None,
) -> int:
    """Have the users of each read the other. Returns how many inputs changed."""
    return _reroute(_paired(ts0, ts1) + _paired(ts1, ts0), can_modify, cannot_modify)


def views_of_one_graph(sgv0: ViewLike, sgv1: ViewLike) -> tuple[SubGraphView, SubGraphView]:
    views = make_view(sgv0), make_view(sgv1)
    check_graphs(*views)
    return views


def _take_inputs(view: SubGraphView, source: SubGraphView) -> None:
    """Give `view` the inputs of `source`, also where an input passes through as an output."""
    new = dict(zip(map(id, view.inputs), source.inputs))
    view.outputs = [new.get(id(t), t) if view.is_passthrough(t) else t for t in view.outputs]
    view.inputs, view.passthroughs = list(source.inputs), list(source.passthroughs)


def _readers(*views: SubGraphView) -> list[Operation]:
    return [op for view in views for op in view.ops + get_consuming_ops(view.passthroughs)]


def reroute_inputs(sgv0: ViewLike, sgv1: ViewLike) -> tuple[SubGraphView, SubGraphView]:
    """Have the second view read the inputs of the first."""
    first, second = views_of_one_graph(sgv0, sgv1)
    reroute_ts(first.inputs, second.inputs, _readers(first, second))
    _take_inputs(second, first)
    return first, second


def swap_inputs(sgv0: ViewLike, sgv1: ViewLike) -> tuple[SubGraphView, SubGraphView]:
    """Have each view read the inputs of the other."""
    first, second = views_of_one_graph(sgv0, sgv1)
    swap_ts(first.inputs, second.inputs, _readers(first, second))
    earlier = first.copy()
    _take_inputs(first, second)
    _take_inputs(second, earlier)
    return first, second


def reroute_outputs(sgv0: ViewLike, sgv1: ViewLike) -> tuple[SubGraphView, SubGraphView]:
    """Have the users of the second view read the first."""
    first, second = views_of_one_graph(sgv0, sgv1)
    reroute_ts(first.outputs, second.outputs, cannot_modify=first.ops + second.ops)
    return first, second


def swap_outputs(sgv0: ViewLike, sgv1: ViewLike) -> tuple[SubGraphView, SubGraphView]:
    """Have the users of each view read the other."""
    first, second = views_of_one_graph(sgv0, sgv1)
    swap_ts(first.outputs, second.outputs, cannot_modify=first.ops + second.ops)
    return first, second


def reroute_ios(sgv0: ViewLike, sgv1: ViewLike) -> tuple[ViewLike, ViewLike]:
    reroute_outputs(sgv0, sgv1)
    reroute_inputs(sgv0, sgv1)
    return sgv0, sgv1


def swap_ios(sgv0: ViewLike, sgv1: ViewLike) -> tuple[ViewLike, ViewLike]:
    swap_outputs(sgv0, sgv1)
    swap_inputs(sgv0, sgv1)
    return sgv0, sgv1


def add_control_inputs(op: Operation, cops: OpsLike) -> None:
    """Have `op` wait for `cops`."""
    cops = make_list_of_op(cops, allow_graph=False)
    if set(cops) & set(op.control_inputs):
        raise ValueError(f"{op.name} already waits for one of these ops.")
    private.add_control_inputs(op, cops)


def remove_control_inputs(op: Operation, cops: OpsLike) -> None:
    """Have `op` no longer wait for `cops`."""
    unwanted, present = set(make_list_of_op(cops, allow_graph=False)), op.control_inputs
    if unwanted - set(present):
        raise ValueError(f"{op.name} does not wait for all of these ops.")
    op._remove_all_control_inputs()
    private.add_control_inputs(op, [each for each in present if each not in unwanted])
