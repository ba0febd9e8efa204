"""What NumPy 1.16 did with an operator, an index or a call, where today's does something else."""

from __future__ import annotations

import functools
import itertools
import operator
from typing import Any, Callable, Iterable, Mapping, Sequence

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.libraries import numpy_arguments
from tfcompat.libraries.numpy_promotion import promoted, promoted_pair, widened
from tfcompat.types import Array

__all__ = ["Indexed", "call", "can_broadcast", "for_formatting", "promoted_pair", "widened"]

Prepared = Callable[[], object]
# Tells the site that it has needed a repair.
Report = Callable[[], None]

_GAVE_FLOATS = (np.ceil, np.floor, np.trunc)
# The exponent of `ldexp` is not promoted, and `matmul` takes no scalars.
_NOT_PROMOTING = (np.ldexp, np.matmul)
_NUMBERS = (complex, float, int)
_LONGEST_INDEX = 32


def can_broadcast(*operands: object) -> bool:
    """Arrays of different shapes were simply not equal, as in `if rows == []`."""
    if not all(isinstance(each, (np.ndarray, list, tuple)) for each in operands):
        return True
    try:
        np.broadcast_shapes(*map(np.shape, operands))
    except ValueError:
        return False
    return True


class _Formattable:
    """An array of one element, which was a number to `%f` and is still an array to `%s`."""

    def __init__(self, array: Array) -> None:
        self._array = array

    def __float__(self) -> float:
        return float(self._array.item())

    def __int__(self) -> int:
        return int(self._array.item())

    def __str__(self) -> str:
        return str(self._array)

    def __repr__(self) -> str:
        return repr(self._array)


def for_formatting(values: Any) -> object:
    """What stands after `%`, if that holds an array of one element."""
    is_a_dict, has_one = type(values) is dict, numpy_arguments.has_one_element
    members = values.values() if is_a_dict else values if isinstance(values, tuple) else [values]
    if not any(map(has_one, members)):
        return None
    changed = tuple(_Formattable(each) if has_one(each) else each for each in members)
    return dict(zip(values, changed)) if is_a_dict else changed


class Indexed:
    """Stands for an array in one subscript."""

    def __init__(self, array: Array, report: Report) -> None:
        self._array, self._report = array, report

    def __getitem__(self, key: object) -> Array:
        return self._array[self._index(key)]

    def __delitem__(self, key: object) -> None:
        del self._array[key]

    def __setitem__(self, key: object, value: object) -> None:
        key = self._index(key)
        try:
            self._array[key] = value
        except (OverflowError, TypeError, ValueError) as error:
            mended = numpy_arguments.for_storing(value, self._array.dtype, error)
            if mended is None:
                raise
            self._report()
            self._array[key] = mended

    def _index(self, key: object) -> object:
        """A short list that held sequences or slices was one index for each axis."""
        if type(key) is list and len(key) < _LONGEST_INDEX and any(map(_indexes_an_axis, key)):
            self._report()
            return tuple(key)
        return key


def _indexes_an_axis(part: object) -> bool:
    return part is None or part is ... or isinstance(part, (slice, list, tuple, range, np.ndarray))


def call(
    function: Function, args: Sequence[Any], kwargs: Mapping[str, Any], report: Report
) -> Prepared:
    if function is sum:
        return functools.partial(_sum, report, *args, **kwargs)
    operands = _operands(function, args) if "dtype" not in kwargs else None
    if operands is not None:
        report()
        return functools.partial(function, *operands, **kwargs)
    if not _may_be_made_again(function, args):
        return functools.partial(function, *args, **kwargs)
    return functools.partial(numpy_arguments.call, function, args, kwargs, report)


def _may_be_made_again(function: Function, args: Sequence[object]) -> bool:
    """A ufunc warns about its caller's line, and the program's own functions have effects."""
    if isinstance(function, np.ufunc):
        return any(isinstance(each, list) for each in args)
    owner = type(getattr(function, "__self__", None))
    module = getattr(function, "__module__", None) or owner.__module__
    return module.partition(".")[0] in ("math", "numpy") or any(
        function is each for each in _NUMBERS
    )


def _operands(function: Function, args: Sequence[Any]) -> Sequence[object] | None:
    """The arguments, if NumPy 1 computed in another type."""
    if function is np.where or function is np.clip:
        start, stop = int(function is np.where), 3
    elif isinstance(function, np.ufunc) and function not in _NOT_PROMOTING:
        start, stop = 0, function.nin
    else:
        return None
    if function in _GAVE_FLOATS:
        dtype = np.dtype(int) if type(args[0]) is int else getattr(args[0], "dtype", None)
        if not isinstance(dtype, np.dtype) or dtype.kind not in "biu":
            return None
        return [np.multiply(args[0], 1, dtype=np.promote_types(dtype, np.float16)), *args[1:]]
    operands = promoted(args[start:stop])
    if function is np.clip and all(type(each) is int for each in args[1:]):
        return None  # A bound that did not fit was ignored, as it is today.
    return operands and [*args[:start], *operands, *args[stop:]]


def _sum(report: Report, values: Iterable[Any], start: Any = 0) -> object:
    if type(values) in (list, tuple, range) and not _starts_with_numpy(values):
        total = sum(values, start)
        if not isinstance(total, np.generic):
            return total
    # Within a run of one type, the first addition settles the type of the total.
    for _, run in itertools.groupby(values, type):
        operands = (start, next(run))
        changed = promoted_pair(*operands)
        if changed is not None:
            report()
        start = sum(run, operator.add(*(changed or operands)))  # noqa: B031
    return start


def _starts_with_numpy(values: Iterable[object]) -> bool:
    return isinstance(next(iter(values), None), np.generic)
