"""Finds ops and tensors by name, by a test, or by walking the graph."""

from __future__ import annotations

import re
from typing import Any, Callable, Iterable, Pattern, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.graph_editor.util import (
    ControlOutputs,
    OpsLike,
    TensorsLike,
    get_consuming_ops,
    get_generating_ops,
    make_list_of_op,
    make_list_of_t,
    unique,
)
from tfcompat.core.patching import Function
from tfcompat.types import Graph, Operation, Tensor


def can_be_regex(obj: object) -> bool:
    return isinstance(obj, (str, Pattern))


def make_regex(obj: str | Pattern[str]) -> Pattern[str]:
    if not can_be_regex(obj):
        raise ValueError(f"Expected a string or a pattern, not {type(obj)}.")
    return re.compile(obj)


def check_cios(
    control_inputs: bool = False,
    control_outputs: ControlOutputs | None = None,
    control_ios: ControlOutputs | None = None,
) -> tuple[bool, ControlOutputs | None]:
    """Which control edges to follow. `control_ios` stands for both of the others."""
    if control_ios is not None:
        if control_outputs is not None:
            raise ValueError("Give only one of `control_outputs` and `control_ios`.")
        control_inputs, control_outputs = True, control_ios
    if control_outputs is not None and not isinstance(control_outputs, ControlOutputs):
        raise TypeError(f"Expected a ControlOutputs, not {type(control_outputs)}.")
    return control_inputs, control_outputs and control_outputs.update()


def _inputs(ops: list[Operation]) -> list[Tensor]:
    return unique(tensor for op in ops for tensor in op.inputs)


def _outputs(ops: list[Operation]) -> list[Tensor]:
    return [tensor for op in ops for tensor in op.outputs]


def _passing(items: list[Any], test: Any) -> list[Any]:
    return items if test is True or test is None else list(filter(test, items))


def filter_ops(ops: OpsLike, positive_filter: Function | bool | None) -> list[Operation]:
    """The ops that pass the test. True passes all."""
    return _passing(make_list_of_op(ops), positive_filter)


def filter_ts(ops: OpsLike, positive_filter: Function | bool | None) -> list[Tensor]:
    """The inputs and outputs of the ops that pass the test. True passes all."""
    ops = make_list_of_op(ops)
    return _passing(unique(_inputs(ops) + _outputs(ops)), positive_filter)


def filter_ops_from_regex(ops: OpsLike, regex: str | Pattern[str]) -> list[Operation]:
    return filter_ops(ops, lambda op: re.search(regex, op.name))


def filter_ts_from_regex(ops: OpsLike, regex: str | Pattern[str]) -> list[Tensor]:
    return filter_ts(ops, lambda tensor: re.search(regex, tensor.name))


def get_name_scope_ops(ops: OpsLike, scope: str) -> list[Operation]:
    return filter_ops_from_regex(ops, f"^{scope.rstrip('/')}(/.*)?$")


def compute_boundary_ts(ops: OpsLike) -> tuple[list[Tensor], list[Tensor], list[Tensor]]:
    """The tensors that come from outside, those not used only inside, and those used inside."""
    ops = make_list_of_op(ops)
    members, inputs = set(ops), _inputs(ops)
    leaving = [
        each for each in _outputs(ops) if not each.consumers() or set(each.consumers()) - members
    ]
    entering = [each for each in inputs if each.op not in members]
    return entering, leaving, [each for each in inputs if each.op in members]


def get_ops_ios(
    ops: Graph | Iterable[Operation],
    control_inputs: bool = False,
    control_outputs: ControlOutputs | None = None,
    control_ios: ControlOutputs | None = None,
) -> list[Operation]:
    """The ops next to these, on either side."""
    control_inputs, control_outputs = check_cios(control_inputs, control_outputs, control_ios)
    found = []
    for op in make_list_of_op(ops):
        found += [each.op for each in op.inputs] + get_consuming_ops(op.outputs)
        found += control_outputs.get(op) if control_outputs else ()
        found += op.control_inputs if control_inputs else ()
    return unique(found)


def get_within_boundary_ops(
    ops: Graph | Iterable[Operation],
    seed_ops: Iterable[Operation],
    boundary_ops: Iterable[Operation] = (),
    inclusive: bool = True,
    control_inputs: bool = False,
    control_outputs: ControlOutputs | None = None,
    control_ios: ControlOutputs | None = None,
) -> list[Operation]:
    """Those of `ops` that the seeds reach in any direction without crossing the boundary."""
    edges = check_cios(control_inputs, control_outputs, control_ios)
    seeds, boundary = (
        make_list_of_op(seed_ops, allow_graph=False),
        set(make_list_of_op(boundary_ops)),
    )
    if boundary.intersection(seeds):
        raise ValueError("A seed lies on the boundary.")

    def around(op: Operation) -> list[Operation]:
        return [] if op in boundary else get_ops_ios([op], *edges)

    reached = set(_walk(seeds, None, around, True, None, None))
    return filter_ops(ops, (reached if inclusive else reached - boundary).__contains__)


def _walk(
    seeds: OpsLike | TensorsLike,
    ops_of: Any,
    neighbours: Callable[[Operation], Iterable[Operation]],
    inclusive: bool,
    within_ops: OpsLike | None,
    within_ops_fn: Callable[[Operation], bool] | None,
) -> list[Operation]:
    seeds = [seeds] if isinstance(seeds, (tf.Tensor, tf.Operation)) else list(seeds)
    if seeds and isinstance(seeds[0], tf.Tensor):
        seeds = ops_of(seeds)
    allowed = None if within_ops is None else set(make_list_of_op(within_ops, allow_graph=False))
    found = unique(op for op in make_list_of_op(seeds) if not allowed or op in allowed)
    start, seen = len(found), set(found)
    for op in found:
        for other in neighbours(op):
            if other in seen or (allowed is not None and other not in allowed):
                continue
            if within_ops_fn is None or within_ops_fn(other):
                seen.add(other)
                found.append(other)
    return found if inclusive else found[start:]


def get_forward_walk_ops(
    seed_ops: OpsLike | TensorsLike,
    inclusive: bool = True,
    within_ops: OpsLike | None = None,
    within_ops_fn: Callable[[Operation], bool] | None = None,
    stop_at_ts: TensorsLike = (),
    control_outputs: ControlOutputs | None = None,
) -> list[Operation]:
    """The ops that depend on the seeds, which are ops or tensors."""
    stops = set(map(id, make_list_of_t(stop_at_ts)))

    def later(op: Operation) -> list[Operation]:
        users = [user for each in op.outputs if id(each) not in stops for user in each.consumers()]
        return users + list(control_outputs.update().get(op) if control_outputs else ())

    return _walk(seed_ops, get_consuming_ops, later, inclusive, within_ops, within_ops_fn)


def get_backward_walk_ops(
    seed_ops: OpsLike | TensorsLike,
    inclusive: bool = True,
    within_ops: OpsLike | None = None,
    within_ops_fn: Callable[[Operation], bool] | None = None,
    stop_at_ts: TensorsLike = (),
    control_inputs: bool = False,
) -> list[Operation]:
    """The ops that the seeds, which are ops or tensors, depend on."""
    stops = set(map(id, make_list_of_t(stop_at_ts)))

    def earlier(op: Operation) -> list[Operation]:
        makers = [each.op for each in op.inputs if id(each) not in stops]
        return makers + list(op.control_inputs if control_inputs else ())

    return _walk(seed_ops, get_generating_ops, earlier, inclusive, within_ops, within_ops_fn)


def _both_walks(
    combine: Callable[[list[Operation], list[Operation]], list[Operation]], doc: str
) -> Callable[..., list[Operation]]:
    def walks(
        forward_seed_ops: OpsLike | TensorsLike,
        backward_seed_ops: OpsLike | TensorsLike,
        forward_inclusive: bool = True,
        backward_inclusive: bool = True,
        within_ops: OpsLike | None = None,
        within_ops_fn: Callable[[Operation], bool] | None = None,
        control_inputs: bool = False,
        control_outputs: ControlOutputs | None = None,
        control_ios: ControlOutputs | None = None,
    ) -> list[Operation]:
        follows, waiting = check_cios(control_inputs, control_outputs, control_ios)
        limits = within_ops, within_ops_fn, ()
        return combine(
            get_forward_walk_ops(forward_seed_ops, forward_inclusive, *limits, waiting),
            get_backward_walk_ops(backward_seed_ops, backward_inclusive, *limits, follows),
        )

    walks.__doc__ = doc
    return walks


get_walks_intersection_ops = _both_walks(
    lambda forward, backward: list(filter(set(backward).__contains__, forward)),
    "The ops on a path from the forward seeds to the backward seeds.",
)
get_walks_union_ops = _both_walks(
    lambda forward, backward: unique(forward + backward),
    "The ops after the forward seeds or before the backward seeds.",
)


def _select(
    args: Sequence[Any],
    graph: Graph | None,
    marks: str,
    is_strict: bool,
    by_name: Function,
    listed: Function,
) -> list[Any]:
    """A pattern that begins with "(?#ops)" or "(?#ts)" is for that kind alone."""
    own, other = marks.split()
    found = []
    for each in args:
        if not can_be_regex(each):
            found += listed(each, True, True, True)
            continue
        if graph is None:
            raise ValueError("Selecting by a pattern needs the keyword `graph`.")
        text = re.compile(each).pattern
        if text.startswith(own) or not (is_strict or text.startswith(other)):
            found += by_name(graph, each)
    return unique(found)


def select_ops(
    *args: OpsLike | TensorsLike | str | Pattern[str],
    graph: Graph | None = None,
    positive_filter: Function | bool | None = None,
    restrict_ops_regex: bool = False,
    restrict_ts_regex: bool = False,
) -> list[Operation]:
    """The ops among `args`, and those of `graph` that match the patterns among them."""
    ways = filter_ops_from_regex, make_list_of_op
    found = _select(args, graph, "(?#ops) (?#ts)", restrict_ops_regex, *ways)
    return _passing(found, positive_filter)


def select_ts(
    *args: OpsLike | TensorsLike | str | Pattern[str],
    graph: Graph | None = None,
    positive_filter: Function | bool | None = None,
    restrict_ops_regex: bool = False,
    restrict_ts_regex: bool = False,
) -> list[Tensor]:
    """The tensors among `args`, and those of `graph` that match the patterns among them."""
    ways = filter_ts_from_regex, make_list_of_t
    found = _select(args, graph, "(?#ts) (?#ops)", restrict_ts_regex, *ways)
    return _passing(found, positive_filter)


def select_ops_and_ts(
    *args: OpsLike | TensorsLike | str | Pattern[str], **kwargs: Any
) -> tuple[list[Operation], list[Tensor]]:
    """Both selections. A pattern selects tensors only if it begins with "(?#ts)"."""
    return select_ops(*args, **kwargs), select_ts(*args, restrict_ts_regex=True, **kwargs)
