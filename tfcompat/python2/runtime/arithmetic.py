"""`/`, `%`, `round` and `hash`."""

from __future__ import annotations

import functools
import operator
import sys
from typing import Any, Callable

from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve
from tfcompat.libraries.expressions import checks
from tfcompat.python2.runtime import showing, text

NUMBERS = frozenset([bool, int, float])
_WHOLE = frozenset([bool, int])
_WORD = 2**64
# By whether the operands are whole numbers, and whether the left one is to change.
_DIVISIONS: dict[tuple[bool, bool], Function] = {
    (False, False): operator.truediv,
    (False, True): operator.itruediv,
    (True, False): operator.floordiv,
    (True, True): operator.ifloordiv,
}


def div(left: Any, right: Any) -> Any:
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return left // right if type(left) in _WHOLE and type(right) in _WHOLE else left / right
    return _divided(left, right, is_in_place=False)


def idiv(left: Any, right: Any) -> Any:
    if type(left) in NUMBERS:
        return div(left, right)
    if hasattr(type(left), "__idiv__"):
        return left.__idiv__(right)
    return _divided(left, right, is_in_place=True)


_arrays = functools.lru_cache(maxsize=None)(lambda: resolve("tfcompat.python2.modules.arrays"))


def _has_its_own(kind: type, name: str) -> bool:
    """NumPy's own `__div__`, where it is left, divides truly."""
    return hasattr(kind, name) and not kind.__module__.startswith("numpy.")


_has: Callable[[type, str], bool] = functools.lru_cache(maxsize=4096)(_has_its_own)


def _divided(left: Any, right: Any, is_in_place: bool) -> Any:
    """Tensors, dimensions and the program's own classes still have `__div__`."""
    divides, is_divided = _has(type(left), "__div__"), _has(type(right), "__rdiv__")
    quotient = left.__div__(right) if divides else NotImplemented
    if quotient is NotImplemented and is_divided:
        quotient = right.__rdiv__(left)
    if quotient is not NotImplemented:
        return quotient
    is_whole = isinstance(left, int) and isinstance(right, int)
    if not is_whole and "numpy" in sys.modules:
        arrays = _arrays()
        is_real = type(left) is arrays.np.ndarray and left.ndim and left.dtype.kind == "f"
        if not (is_real and type(right) in NUMBERS):
            if arrays.holds_objects(left, right):
                return arrays.each_pair(div, left, right)
            left, right = checks.operands(None, left, right)
            is_whole = arrays.are_whole(left, right)
    return _DIVISIONS[is_whole, is_in_place](left, right)


def mod(left: Any, right: Any) -> Any:
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return left % right
    left, right = checks.remainder(None, left, right)
    return left % (showing.formatted(right) if isinstance(left, str) else right)


def imod(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        return mod(left, right)
    left %= right
    return left


def rounded(number: Any, ndigits: int = 0) -> float:
    """A half goes away from zero, and the result is a float."""
    if isinstance(number, str):
        raise TypeError("a float is required")
    value, ndigits = float(number), operator.index(ndigits)
    nearest = round(value, ndigits)
    if value == nearest or value != value or abs(ndigits) > sys.float_info.max_10_exp:
        return nearest
    top, bottom = abs(value).as_integer_ratio()
    up, down = (10**ndigits, 1) if ndigits >= 0 else (1, 10**-ndigits)
    halves, rest = divmod(2 * top * up, bottom * down)
    if rest or halves % 2 == 0:
        return nearest
    return (halves + 1) // 2 * down / up * (1 if value > 0 else -1)


def hashed(value: Any) -> int:
    """It was the same in every run, so programs bucket words by it."""
    if isinstance(value, str):
        codes = text.to_bytes(value) if not text.is_unicode(value) else list(map(ord, value))
        total = codes[0] << 7 if codes else 0
        for code in codes:
            total = (total * 1000003 ^ code) % _WORD
        return _signed(total ^ len(codes))
    if type(value) is tuple:
        total, factor = 0x345678, 1000003
        for left, each in zip(range(len(value) - 1, -1, -1), value):
            total, factor = (total ^ hashed(each)) * factor % _WORD, factor + 82520 + 2 * left
        return _signed(total + 97531)
    return _signed(value) if type(value) is int and abs(value) < _WORD // 2 else hash(value)


def _signed(number: int) -> int:
    number = (number + _WORD // 2) % _WORD - _WORD // 2
    return -2 if number == -1 else number
