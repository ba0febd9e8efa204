"""Arguments that NumPy 1.16 took and today's refuses. A call that fails on one is made again."""

from __future__ import annotations

import re
from types import GeneratorType
from typing import Any, Callable, Mapping, Sequence

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.names.libraries.numpy import TYPE_NAMES
from tfcompat.types import Array, DType

_RAGGED = "inhomogeneous shape"
_NOT_A_NUMBER = "only 0-dimensional arrays can be converted"
_OUT_OF_BOUNDS = "Python integer"
_SEQUENCES = (list, tuple)
# Their first argument is several arrays, each of which may be ragged.
_JOINING = frozenset("column_stack concatenate dstack hstack stack vstack".split())
# Where `dtype` stands among the arguments.
_DTYPE_AT = {"array": 1, "asanyarray": 1, "asarray": 1, "ascontiguousarray": 1, "full": 2}


def call(
    function: Function,
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    report: Callable[[], None] = lambda: None,
) -> Any:
    try:
        return function(*args, **kwargs)
    except (IndexError, OverflowError, TypeError, ValueError) as error:
        again = _another_way(function, args, kwargs, error)
        if again is None:
            raise
    report()
    return again()


def _another_way(
    function: Function, args: Sequence[Any], kwargs: Mapping[str, Any], error: Exception
) -> Callable[[], object] | None:
    name, text = getattr(function, "__name__", ""), str(error)
    if name == "sum" and args and isinstance(args[0], GeneratorType):
        return lambda: sum(args[0])
    if name == "expand_dims" and "is out of bounds" in text:
        return lambda: np.asanyarray([*args, kwargs.get("a")][0])[..., None]
    if "nonzero on 0d arrays" in text:
        return lambda: np.atleast_1d(*args).nonzero()
    if "data type '" in text and any(map(_is_old_type_name, [*args, *kwargs.values()])):
        named = {key: _respelled(each) for key, each in kwargs.items()}
        return lambda: function(*map(_respelled, args), **named)
    dtype = _dtype_asked_for(function, args, kwargs)
    if name == "full" and _OUT_OF_BOUNDS in text and len(args) > 1:
        return lambda: function(args[0], np.array(args[1]).astype(dtype), *args[2:], **kwargs)
    if dtype is not None and args:
        first = for_storing(args[0], dtype, error)
        return None if first is None else lambda: function(first, *args[1:], **kwargs)
    if _RAGGED in text:
        mend = _ragged_as_objects
        if name in _JOINING and args:
            args = [[*map(mend, args[0])], *args[1:]]
            return lambda: function(*args, **kwargs)
    elif _NOT_A_NUMBER in text:
        mend = with_numbers
    else:
        return None
    return lambda: function(*map(mend, args), **{key: mend(each) for key, each in kwargs.items()})


def _is_old_type_name(value: object) -> bool:
    return isinstance(value, str) and value in TYPE_NAMES


def _respelled(value: Any) -> object:
    return TYPE_NAMES[value] if _is_old_type_name(value) else value


def _dtype_asked_for(function: Function, args: Sequence[Any], kwargs: Mapping[str, Any]) -> DType:
    if isinstance(function, type) and issubclass(function, np.generic):
        return function
    if getattr(function, "__qualname__", None) == "ndarray.fill":
        return function.__self__.dtype  # type: ignore[attr-defined]
    at = _DTYPE_AT.get(getattr(function, "__name__", ""))
    if at is None:
        return None
    return args[at] if len(args) > at else kwargs.get("dtype")


def for_storing(value: Any, dtype: DType, error: BaseException) -> Any:
    """`value` as it went into an array of numbers, or None if `error` was raised then too."""
    if str(error).startswith(_OUT_OF_BOUNDS):
        return np.array(value).astype(dtype)
    if not is_about_storing(error):
        return None
    if has_one_element(value) and value.dtype != object:
        return value.item()
    if not isinstance(value, (*_SEQUENCES, np.ndarray)):
        return None
    elements = _ragged_as_objects(value)
    if getattr(elements, "dtype", None) != "O" or not any(map(has_one_element, elements.flat)):
        return None
    return np.frompyfunc(lambda each: each.item() if has_one_element(each) else each, 1, 1)(
        elements
    )


def is_about_storing(error: BaseException) -> bool:
    return bool(re.match(f"{_OUT_OF_BOUNDS}|{_NOT_A_NUMBER}|setting an array element", str(error)))


def has_one_element(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.size == 1 and value.ndim > 0


def with_numbers(value: Any) -> object:
    if isinstance(value, GeneratorType):
        raise TypeError(f"{_NOT_A_NUMBER} to numbers. Call .item() on what the generator yields.")
    if type(value) in _SEQUENCES:
        return type(value)(map(with_numbers, value))
    return value.item() if has_one_element(value) else value


def _ragged_as_objects(value: object) -> Array:
    """Rows of unequal length made an array of objects. Anything else is left as it is."""
    if isinstance(value, _SEQUENCES):
        try:
            np.shape(value)
        except ValueError:
            return np.array(value, dtype=object)
    return value
