"""Input functions for data in memory. They are Estimator's, but shuffle unless told not to."""

from __future__ import annotations

import inspect
from typing import Callable, Iterator, Sequence

from tfcompat.backend import nest
from tfcompat.companions.estimator.inputs import with_text_as_objects
from tfcompat.companions.estimator.package import api, source
from tfcompat.contrib.learn.graph_actions import require_graph
from tfcompat.types import Array, Frame, Structure

InputFn = Callable[[], Structure]


def numpy_input_fn(
    x: Structure,
    y: Structure = None,
    batch_size: int = 128,
    num_epochs: int | None = 1,
    shuffle: bool = True,
    queue_capacity: int = 1000,
    num_threads: int = 1,
) -> InputFn:
    return _in_a_graph(api.inputs.numpy_input_fn(**locals()))


def pandas_input_fn(
    x: Frame,
    y: Frame = None,
    batch_size: int = 128,
    num_epochs: int | None = 1,
    shuffle: bool = True,
    queue_capacity: int = 1000,
    num_threads: int = 1,
    target_column: str = "target",
) -> InputFn:
    return _in_a_graph(with_text_as_objects(api.inputs.pandas_input_fn)(**locals()))


def generator_input_fn(
    x: Callable[[], Iterator[dict[str, Array]]],
    target_key: str | Sequence[str] | None = None,
    batch_size: int = 128,
    num_epochs: int | None = 1,
    shuffle: bool = True,
    queue_capacity: int = 1000,
    num_threads: int = 1,
    pad_value: object = None,
) -> InputFn:
    """Batches of the rows that `x()` yields. Those under `target_key` are the labels."""
    rows = x() if inspect.isfunction(x) else None
    first = next(rows) if inspect.isgenerator(rows) else None
    if not isinstance(first, dict):
        raise TypeError("x must be a generator function that yields dicts.")
    keys = sorted(first)
    targets = [] if target_key is None else nest.flatten(target_key)
    for key in targets:
        if not isinstance(key, str):
            raise TypeError(f"target_key must hold strings, and not {key!r}.")
        if key not in keys:
            raise KeyError(f"The target_key {key!r} is not among {keys}.")

    def input_fn() -> Structure:
        options = dict(shuffle=shuffle, num_threads=num_threads, num_epochs=num_epochs)
        queue = source("inputs.queues.feeding_functions:_enqueue_data")(
            x, queue_capacity, enqueue_size=batch_size, pad_value=pad_value, **options
        )
        take = queue.dequeue_many if num_epochs is None else queue.dequeue_up_to
        features = dict(zip(keys, nest.flatten(take(batch_size))))
        labels = {key: features.pop(key) for key in targets}
        if not labels:
            return features
        return features, labels if len(labels) > 1 else labels[targets[0]]

    return _in_a_graph(input_fn)


def _in_a_graph(build: InputFn) -> InputFn:
    def input_fn() -> Structure:
        require_graph("io's input function")
        return build()

    return input_fn
