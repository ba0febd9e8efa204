"""Cuts a view out of its graph, or joins it to another."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.contrib.graph_editor import reroute
from tfcompat.contrib.graph_editor.naming import make_placeholder_from_tensor, placeholder_name
from tfcompat.contrib.graph_editor.select import check_cios
from tfcompat.contrib.graph_editor.subgraph import SubGraphView, ViewLike, make_view
from tfcompat.contrib.graph_editor.util import ControlOutputs
from tfcompat.types import Tensor


def detach_control_inputs(sgv: ViewLike) -> None:
    """Have the view wait for no op outside it."""
    inside = set(make_view(sgv).ops)
    for op in inside:
        reroute.remove_control_inputs(op, set(op.control_inputs) - inside)


def detach_control_outputs(sgv: ViewLike, control_outputs: ControlOutputs) -> None:
    """Have no op outside the view wait for it."""
    check_cios(control_ios=control_outputs)
    inside = set(make_view(sgv).ops)
    for op in inside:
        for waiting in set(control_outputs.get(op)) - inside:
            reroute.remove_control_inputs(waiting, op)


def detach_inputs(sgv: ViewLike, control_inputs: bool = False) -> tuple[SubGraphView, list[Tensor]]:
    """Have the view read new placeholders."""
    view = make_view(sgv)
    with view.graph.as_default():
        stand_ins = [tf.placeholder(t.dtype, name=placeholder_name(t)) for t in view.inputs]
    reroute.swap_inputs(view, stand_ins)
    if control_inputs:
        detach_control_inputs(view)
    return view, stand_ins


def detach_outputs(
    sgv: ViewLike, control_outputs: ControlOutputs | None = None
) -> tuple[SubGraphView, list[Tensor]]:
    """Have the users of the view read new placeholders. Outputs with no user leave the view."""
    view = make_view(sgv)
    view = view.remap_outputs([each for each in view.outputs if each.consumers()])
    with view.graph.as_default():
        stand_ins = [make_placeholder_from_tensor(each) for each in view.outputs]
    reroute.swap_outputs(view, stand_ins)
    if control_outputs is not None:
        detach_control_outputs(view, control_outputs)
    return view, stand_ins


def detach(
    sgv: ViewLike,
    control_inputs: bool = False,
    control_outputs: ControlOutputs | None = None,
    control_ios: ControlOutputs | None = None,
) -> tuple[ViewLike, list[Tensor], list[Tensor]]:
    """Detach both sides. It returns `sgv`, and the placeholders of each side."""
    control_inputs, control_outputs = check_cios(control_inputs, control_outputs, control_ios)
    return sgv, detach_inputs(sgv, control_inputs)[1], detach_outputs(sgv, control_outputs)[1]


def connect(
    sgv0: ViewLike, sgv1: ViewLike, disconnect_first: bool = False
) -> tuple[SubGraphView, SubGraphView]:
    """Have the second view read the outputs of the first."""
    first, second = reroute.views_of_one_graph(sgv0, sgv1)
    if disconnect_first:
        detach_outputs(first)
    reroute.reroute_inputs(SubGraphView(passthrough_ts=first.outputs), second)
    return first, second


def bypass(sgv: ViewLike) -> tuple[SubGraphView, list[Tensor]]:
    """Have the users of the view read its inputs, and the view read new placeholders."""
    view = make_view(sgv)
    sources = list(view.inputs)
    stand_ins = detach_inputs(view)[1]
    reroute.reroute_ts(sources, view.outputs)
    return view, stand_ins
