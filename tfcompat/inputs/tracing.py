"""Traces the functions given to `tf.data` as 1.13.1 did."""

from __future__ import annotations

import functools
import threading
from typing import Any, Callable, NamedTuple

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import data_nest, dataset_ops, private, tf
from tfcompat.core.patching import Function
from tfcompat.inputs import optionals
from tfcompat.types import Graph, Structure, Transformation

# Neither exists in 1.13, whose `tf.data` has no AutoGraph.
_autograph = tf.autograph.experimental
_NeedsAutoGraph = private.optional("OperatorNotAllowedInGraphError", ())


class Trace(NamedTuple):
    function: Function
    arguments: tuple[Structure, ...]
    result: Structure
    graph: Graph

    @property
    def calls_python(self) -> bool:
        return any("PyFunc" in op.type for op in self.graph.get_operations())


class _Calls(threading.local):
    traces: list[Trace] | None = None


class _TraceAgain(Exception):
    pass


_calls = _Calls()


def legacy_function(function: Any, adopt: Transformation = lambda dataset: dataset) -> Any:
    """Wrap `function` for tracing. Anything that is not a function comes back as it is."""
    is_other_class = isinstance(function, type) and not issubclass(function, dataset_ops.DatasetV2)
    if not callable(function) or is_other_class:
        return function
    current = function

    def traced(*args: object, **kwargs: object) -> Structure:
        nonlocal current
        graph = tf.get_default_graph()
        if graph.building_function:
            # In 1.13.1 the graph seed did not reach into functions. Inherited, it makes every
            # function draw the same numbers, and changes those of an op that has its own seed.
            graph.seed = None
        args = tuple(_adopt_parts(each, adopt) for each in args)
        try:
            result = current(*args, **kwargs)
        except _NeedsAutoGraph:
            if current is not function or _calls.traces is None:
                raise
            # 1.13.1 refused `if tensor:`. We add no refusal where TensorFlow is now lenient.
            enabled = private.ControlStatusCtx(private.AUTOGRAPH_ENABLED)
            current = private.tf_convert(function, enabled)
            raise _TraceAgain from None
        if _calls.traces is not None:
            _calls.traces.append(Trace(function, args, result, graph))
        return result

    traced.__name__ = getattr(function, "__name__", type(function).__name__)
    return _autograph.do_not_convert()(traced) if hasattr(_autograph, "do_not_convert") else traced


def plainly(function: Function) -> Function:
    """One of our own functions, for `tf.data` to trace without AutoGraph."""
    return _autograph.do_not_convert(lambda *element: function(*element))


def _adopt_parts(argument: Structure, adopt: Transformation) -> Structure:
    if isinstance(argument, dataset_ops.DatasetV2):
        return adopt(argument)
    if isinstance(argument, (tuple, dict)):
        return data_nest.map_structure(functools.partial(_adopt_parts, adopt=adopt), argument)
    return optionals.adopt(argument)


def with_traces(build: Callable[[], Any]) -> tuple[Any, list[Trace]]:
    """The result of `build`, and the legacy functions that it traced."""
    outer = _calls.traces
    try:
        while True:
            traces = _calls.traces = []
            try:
                return build(), traces
            except _TraceAgain:
                continue
    finally:
        _calls.traces = outer


def reducer_class(original: type) -> type:
    def initialise(
        self: object, init_func: Function, reduce_func: Function, finalize_func: Function
    ) -> None:
        functions = map(legacy_function, (init_func, reduce_func, finalize_func))
        original.__init__(self, *functions)  # type: ignore[misc]

    return subclass(original, __init__=initialise)
