"""Ways to call a Python function."""

from __future__ import annotations

import functools
from typing import Callable, Mapping, Sequence

from tfcompat.backend import nest, tf
from tfcompat.core.patching import Function
from tfcompat.types import Array, Structure


def py_func(
    func: Function,
    args: Sequence[Structure] = (),
    kwargs: Mapping[str, Structure] | None = None,
    output_types: Structure | Callable[..., Structure] | None = None,
    output_shapes: Structure | Callable[..., Structure] | None = None,
    stateful: bool = True,
    name: str | None = None,
) -> Structure:
    """`tf.py_func` for nested arguments and results. Types and shapes may be functions of those."""
    kwargs = {} if kwargs is None else kwargs
    if not isinstance(args, (list, tuple)) or not isinstance(kwargs, dict):
        raise TypeError("`args` must be a list or a tuple, and `kwargs` a dictionary.")
    types, shapes = (
        given(*args, **kwargs) if callable(given) else given
        for given in (output_types, output_shapes)
    )

    def call(*arrays: Array) -> list[Array]:
        positional, named = nest.pack_sequence_as((args, kwargs), arrays)
        return nest.flatten_up_to(types, func(*positional, **named))

    results = tf.py_func(call, nest.flatten((args, kwargs)), nest.flatten(types), stateful, name)
    if shapes is not None:
        for result, shape in zip(results, nest.flatten_up_to(types, shapes)):
            result.set_shape(shape)
    return nest.pack_sequence_as(types, results)


class CriticalSection(tf.CriticalSection):
    """Runs one function at a time."""

    def execute(self, fn: Function, *args: object, **kwargs: object) -> Structure:
        """Call `fn` with all the arguments but `name` and `exclusive_resource_access`."""
        own = {key: kwargs.pop(key) for key in {"name", "exclusive_resource_access"} & set(kwargs)}
        return super().execute(lambda: fn(*args, **kwargs), **own)


def experimental(func: Function) -> Function:
    """A decorator that logs, at each call, that the function may change."""

    @functools.wraps(func)
    def warning(*args: object, **kwargs: object) -> object:
        tf.logging.warning("Do not rely on %s: it is marked as experimental.", func.__qualname__)
        return func(*args, **kwargs)

    return warning
