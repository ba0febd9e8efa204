"""`tf.train.batch` and its kin, in eager code: each call returns the next batch."""

from __future__ import annotations

import operator
from typing import Any, Callable, NamedTuple, Sequence

from tfcompat.adapters.wrapping import by_name, like
from tfcompat.backend import EagerTensor, ops, parameter_names, tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.eager import provenance, scope, stream_lookup
from tfcompat.inputs.eager.batch_call import BatchCall
from tfcompat.inputs.eager.streams import Stream
from tfcompat.types import Structure


def batch_function(batch: Callable[..., Structure]) -> Callable[..., Structure]:
    first = parameter_names(batch)[0]

    @like(batch)
    def batching(*args: Any, **kwargs: Any) -> Structure:
        last = _repeated(batch, args, kwargs)
        if last is not None:
            try:
                return last.stream.draw(last.size)
            finally:
                scope.leave()
        options = by_name(batch, args, kwargs)
        if first not in options or "batch_size" not in options:
            return batch(*args, **kwargs)
        call = BatchCall(batch, first, options)
        if scope.is_in_a_function() and ops.executing_eagerly_outside_functions():
            if any(isinstance(each, tf.Tensor) and not _has_a_value(each) for each in call.parts):
                raise GraphNeededError(
                    f"tf.train.{batch.__name__} cannot batch what a traced function computes, "
                    "as nothing would fill its queue. Make its inputs outside the function."
                )
        elif not scope.is_eager() and not any(
            scope.is_record(each) or provenance.origin(each) for each in call.parts
        ):
            return batch(*args, **kwargs)
        try:
            stream, is_kept = stream_lookup.stream_for(call)
            size = int(options["batch_size"])
            layout = _layout(args, kwargs)
            if call.records and all(map(_cannot_change, layout)):
                stream.pipeline.last_call = _LastCall(batch, layout, size, stream)
            return stream.draw(size, is_kept)
        finally:
            scope.leave()

    return batching


def _has_a_value(tensor: object) -> bool:
    return isinstance(tensor, EagerTensor) or scope.is_record(tensor)


class _LastCall(NamedTuple):
    batch: Callable[..., Structure]
    layout: list[object]
    size: int
    stream: Stream


def _layout(args: Sequence[Any], kwargs: dict[str, Any]) -> list[Structure]:
    """All the objects of a call, with those in its lists and dicts."""
    found = [*args, *kwargs, *kwargs.values()]
    for each in found:
        if type(each) in (list, tuple, dict):
            found += [len(each), *each, *(each.values() if type(each) is dict else ())]
    return [type(each) if type(each) in (list, tuple, dict) else each for each in found]


def _cannot_change(part: object) -> bool:
    plain = (bool, int, str, type, type(None), tf.SparseTensor)
    return isinstance(part, plain) or scope.is_record(part)


def _repeated(
    batch: Callable[..., Structure], args: Sequence[Any], kwargs: dict[str, Any]
) -> _LastCall | None:
    """The last call, if it had the very same records and settings, as in most loops."""
    layout = _layout(args, kwargs)
    for each in layout:
        tensor = each.values if type(each) is tf.SparseTensor else each
        if scope.is_record(tensor):
            last: _LastCall | None = tensor.op.graph.pipeline.last_call
            if last is None or last.batch is not batch or len(last.layout) != len(layout):
                return None
            return last if all(map(operator.is_, last.layout, layout)) else None
    return None
