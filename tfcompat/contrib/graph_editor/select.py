"""Finds ops and tensors by name, by a test, or by walking the graph."""

from __future__ import annotations

import re
from typing import Any, Callable, Iterable, Pattern

from tfcompat.backend import tf
from tfcompat.contrib.graph_editor.util import (
    ControlOutputs,
    get_consuming_ops,
    get_generating_ops,
    make_list_of_op,
    make_list_of_t,
    unique,
)
from tfcompat.types import Graph, Operation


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


def _inputs(ops: list[Any]) -> list[Any]:
    return unique(tensor for op in ops for tensor in op.inputs)


def _outputs(ops: list[Any]) -> list[Any]:
    return [tensor for op in ops for tensor in op.outputs]


def _passing(items: list[Any], test: Any) -> list[Any]:
    return items if test is True or test is None else list(filter(test, items))


def filter_ops(ops: Any, positive_filter: Any) -> list[Any]:
    """The ops that pass the test. True passes all."""
    return _passing(make_list_of_op(ops), positive_filter)


def filter_ts(ops: Any, positive_filter: Any) -> list[Any]:
    """The inputs and outputs of the ops that pass the test. True passes all."""
    ops = make_list_of_op(ops)
    return _passing(unique(_inputs(ops) + _outputs(ops)), positive_filter)


def filter_ops_from_regex(ops: Any, regex: Any) -> list[Any]:
    return filter_ops(ops, lambda op: re.search(regex, op.name))


def filter_ts_from_regex(ops: Any, regex: Any) -> list[Any]:
    return filter_ts(ops, lambda tensor: re.search(regex, tensor.name))


def get_name_scope_ops(ops: Any, scope: str) -> list[Any]:
    return filter_ops_from_regex(ops, f"^{scope.rstrip('/')}(/.*)?$")


def compute_boundary_ts(ops: Any) -> tuple[list[Any], list[Any], list[Any]]:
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
    seeds: Any,
    ops_of: Any,
    neighbours: Callable[[Any], Iterable[Any]],
    inclusive: bool,
    within_ops: Any,
    within_ops_fn: Any,
) -> list[Any]:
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
    seed_ops: Any,
    inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Any = None,
    stop_at_ts: Any = (),
    control_outputs: Any = None,
) -> list[Any]:
    """The ops that depend on the seeds, which are ops or tensors."""
    stops = set(map(id, make_list_of_t(stop_at_ts)))

    def later(op: Any) -> list[Any]:
        users = [user for each in op.outputs if id(each) not in stops for user in each.consumers()]
        return users + list(control_outputs.update().get(op) if control_outputs else ())

    return _walk(seed_ops, get_consuming_ops, later, inclusive, within_ops, within_ops_fn)


def get_backward_walk_ops(
    seed_ops: Any,
    inclusive: bool = True,
    within_ops: Any = None,
    within_ops_fn: Any = None,
    stop_at_ts: Any = (),
    control_inputs: bool = False,
) -> list[Any]:
    """The ops that the seeds, which are ops or tensors, depend on."""
    stops = set(map(id, make_list_of_t(stop_at_ts)))

    def earlier(op: Any) -> list[Any]:
        makers = [each.op for each in op.inputs if id(each) not in stops]
        return makers + list(op.control_inputs if control_inputs else ())

    return _walk(seed_ops, get_generating_ops, earlier, inclusive, within_ops, within_ops_fn)


def _both_walks(combine: Callable[[list[Any], list[Any]], list[Any]], doc: str) -> Any:
    def walks(
        forward_seed_ops: Any,
        backward_seed_ops: Any,
        forward_inclusive: bool = True,
        backward_inclusive: bool = True,
        within_ops: Any = None,
        within_ops_fn: Any = None,
        control_inputs: bool = False,
        control_outputs: Any = None,
        control_ios: Any = None,
    ) -> list[Any]:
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
    args: Any, graph: Any, marks: str, is_strict: bool, by_name: Any, listed: Any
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
    *args: Any,
    graph: Any = None,
    positive_filter: Any = None,
    restrict_ops_regex: bool = False,
    restrict_ts_regex: bool = False,
) -> list[Any]:
    """The ops among `args`, and those of `graph` that match the patterns among them."""
    ways = filter_ops_from_regex, make_list_of_op
    found = _select(args, graph, "(?#ops) (?#ts)", restrict_ops_regex, *ways)
    return _passing(found, positive_filter)


def select_ts(
    *args: Any,
    graph: Any = None,
    positive_filter: Any = None,
    restrict_ops_regex: bool = False,
    restrict_ts_regex: bool = False,
) -> list[Any]:
    """The tensors among `args`, and those of `graph` that match the patterns among them."""
    ways = filter_ts_from_regex, make_list_of_t
    found = _select(args, graph, "(?#ts) (?#ops)", restrict_ts_regex, *ways)
    return _passing(found, positive_filter)


def select_ops_and_ts(*args: Any, **kwargs: Any) -> tuple[list[Any], list[Any]]:
    """Both selections. A pattern selects tensors only if it begins with "(?#ts)"."""
    return select_ops(*args, **kwargs), select_ts(*args, restrict_ts_regex=True, **kwargs)
