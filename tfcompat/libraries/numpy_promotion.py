"""NumPy 1's rules for the type of a result, which NumPy 2 replaced.

Among scalars, a Python number counted as 64 bits wide. Beside an array of the same kind, any scalar
counted as the smallest type that holds its value.
"""

from __future__ import annotations

import functools
from typing import Any, Sequence

import numpy as np

from tfcompat.types import Array, DType
from tfcompat.versions import is_numpy_2

_HAS_NEW_RULES = is_numpy_2(np.__version__)
_PYTHON_TYPES = {bool: np.bool_, int: np.int64, float: np.float64, complex: np.complex128}
_RANKS = {"b": 0, "i": 1, "u": 1, "f": 2, "c": 2}
_WIDE = (np.bool_, np.int64, np.float64, np.complex128)


_NARROW = {np.dtype(code).type for code in np.typecodes["AllInteger"] + "efF"} - {*_WIDE}
_SCALARS = {*_PYTHON_TYPES, *_WIDE, *_NARROW}
# The type that a narrow scalar took beside a Python number.
_WIDER = {
    (narrow, kind): np.promote_types(narrow, _PYTHON_TYPES[kind]).type
    for narrow in (_NARROW if _HAS_NEW_RULES else ())
    for kind in (int, float, complex)
}


def promoted_pair(left: Any, right: Any) -> Sequence[object] | None:
    """The same as `promoted`, with a short way for the two scalars of a loop."""
    first, second = type(left), type(right)
    if first not in _SCALARS or second not in _SCALARS:
        return promoted((left, right))
    if (first, second) in _WIDER:
        return _WIDER[first, second](left), right
    if (second, first) in _WIDER:
        return left, _WIDER[second, first](right)
    return None


def promoted(operands: Sequence[Any]) -> list[object] | None:
    """Operands that give NumPy 1's result under today's rules, or None if these do already."""
    if not _HAS_NEW_RULES:
        return None
    arrays: list[Array] = []
    scalars: list[Array] = []
    for each in operands:
        if type(each) in _PYTHON_TYPES:
            scalars.append(each)
        elif isinstance(each, (np.ndarray, np.generic)) and each.dtype.kind in _RANKS:
            (arrays if each.ndim else scalars).append(each)
        elif each is not None:
            return None
    if not scalars or any(type(each) is int and abs(each) >> 63 for each in scalars):
        return None
    if not arrays:
        return _among_scalars(operands)
    dtype = _beside_arrays(np.result_type(*arrays), scalars)
    if dtype == np.result_type(*arrays, *scalars):
        return None
    return [each if each is None or np.ndim(each) else dtype.type(each) for each in operands]


def _among_scalars(operands: Sequence[Any]) -> list[object] | None:
    kinds = [type(each) for each in operands if each is not None]
    is_python = [kind in _PYTHON_TYPES for kind in kinds]
    if not any(is_python) or all(kind in _PYTHON_TYPES or kind in _WIDE for kind in kinds):
        return None
    return [_as_numpy(each) for each in operands]


def _as_numpy(value: Any) -> Any:
    try:
        return _PYTHON_TYPES[type(value)](value)
    except (KeyError, OverflowError):
        return value


def _beside_arrays(dtype: DType, scalars: Sequence[Any]) -> DType:
    values = [_as_numpy(each) for each in scalars]
    if max(_RANKS[each.dtype.kind] for each in values) > _RANKS[dtype.kind]:
        return np.result_type(dtype, *(each.dtype for each in values))
    return functools.reduce(_with_the_value, values, dtype)


def _with_the_value(dtype: DType, value: Any) -> DType:
    smallest = np.min_scalar_type(value)
    if smallest.kind == "u" and dtype.kind == "i" and value <= np.iinfo(smallest).max >> 1:
        smallest = np.dtype(f"i{smallest.itemsize}")
    return np.promote_types(dtype, smallest)


def widened(value: Any) -> object:
    """A scalar as it was once it had been added to Python's zero."""
    is_narrow = isinstance(value, np.number) and not isinstance(value, _WIDE)
    return np.promote_types(value.dtype, np.int64).type(value) if is_narrow else value
