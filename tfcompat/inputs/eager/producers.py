"""The input producers, in eager code."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.adapters.wrapping import by_name, instead_when
from tfcompat.backend import AnyVariable, EagerTensor, tf
from tfcompat.inputs.eager import queues, reading, scope
from tfcompat.inputs.eager.pipeline import Pipeline, joinable, owner
from tfcompat.types import Structure, TensorLike


def queue_producer(produce: Callable[..., Structure]) -> Callable[..., Structure]:
    """Adapts a producer that returns a queue."""

    def eagerly(*args: Any, **kwargs: Any) -> Structure:
        pipeline, options = _prepare(by_name(produce, args, kwargs))
        with pipeline.graph.building():
            queue = produce(**options)
        contents = options.get("string_tensor", options.get("input_tensor"))
        return queues.adopt(queue, pipeline, contents)

    return instead_when(scope.is_eager, eagerly, produce)


def tensor_producer(produce: Callable[..., Structure]) -> Callable[..., Structure]:
    """Adapts a producer that returns tensors."""

    def eagerly(*args: Any, **kwargs: Any) -> Structure:
        pipeline, options = _prepare(by_name(produce, args, kwargs))
        with pipeline.graph.building():
            # Each call is a source of its own.
            handle = tf.constant(0, name="source")
        return reading.read(pipeline, handle, None, lambda: produce(**options))

    return instead_when(scope.is_eager, eagerly, produce)


def _prepare(options: dict[str, Any]) -> tuple[Pipeline, dict[str, Any]]:
    records = [each for each in scope.records_in(options) if each.op.varies_by_record]
    pipeline = owner(records) if records else joinable()
    with pipeline.graph.building():
        for key, value in options.items():
            if key == "tensor_list" and isinstance(value, (list, tuple)):
                options[key] = [_in_graph(each, pipeline) for each in value]
            elif key in ("input_tensor", "limit", "string_tensor", "tensor"):
                options[key] = _in_graph(value, pipeline)
    return pipeline, options


def _in_graph(value: TensorLike, pipeline: Pipeline) -> TensorLike:
    if scope.is_record(value) and value.op.graph is not pipeline.graph:
        value = value.real_value()
    if isinstance(value, EagerTensor):
        # Not a capture: a producer's data is meant to be fixed, however it was computed.
        return tf.constant(value.numpy(), value.dtype)
    return tf.convert_to_tensor(value) if isinstance(value, AnyVariable) else value
