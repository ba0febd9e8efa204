"""Ways to call a Python function."""

from __future__ import annotations

import functools
from typing import Any, Callable, Mapping, Sequence

from tfcompat.backend import nest, tf

_Function = Callable[..., Any]


def py_func(
    func: _Function,
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    output_types: Any = None,
    output_shapes: Any = None,
    stateful: bool = True,
    name: str | None = None,
) -> Any:
    """`tf.py_func` for nested arguments and results. Types and shapes may be functions of those."""
    kwargs = {} if kwargs is None else kwargs
    if not isinstance(args, (list, tuple)) or not isinstance(kwargs, dict):
        raise TypeError("`args` must be a list or a tuple, and `kwargs` a dictionary.")
    types, shapes = (
        given(*args, **kwargs) if callable(given) else given
        for given in (output_types, output_shapes)
    )

    def call(*arrays: Any) -> Any:
        positional, named = nest.pack_sequence_as((args, kwargs), arrays)
        return nest.flatten_up_to(types, func(*positional, **named))

    results = tf.py_func(call, nest.flatten((args, kwargs)), nest.flatten(types), stateful, name)
    if shapes is not None:
        for result, shape in zip(results, nest.flatten_up_to(types, shapes)):
            result.set_shape(shape)
    return nest.pack_sequence_as(types, results)


class CriticalSection(tf.CriticalSection):
    """Runs one function at a time."""

    def execute(self, fn: _Function, *args: Any, **kwargs: Any) -> Any:
        """Call `fn` with all the arguments but `name` and `exclusive_resource_access`."""
        own = {key: kwargs.pop(key) for key in {"name", "exclusive_resource_access"} & set(kwargs)}
        return super().execute(lambda: fn(*args, **kwargs), **own)


def experimental(func: _Function) -> _Function:
    """A decorator that logs, at each call, that the function may change."""

    @functools.wraps(func)
    def warning(*args: Any, **kwargs: Any) -> Any:
        tf.logging.warning("%s is experimental, and may change or go.", func.__qualname__)
        return func(*args, **kwargs)

    return warning
