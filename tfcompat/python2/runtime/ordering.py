"""Any two values had an order: None first, then numbers, then the rest by their type's name."""

from __future__ import annotations

import functools
import numbers
import operator
from typing import Any, Callable, Iterable

from tfcompat.core.patching import Function
from tfcompat.libraries.expressions import checks
from tfcompat.python2.runtime.arithmetic import NUMBERS
from tfcompat.python2.runtime.incoming import each

_NAMED = (dict, list, str, tuple)
Comparison = Callable[[Any, Any], Any]


def cmp(left: Any, right: Any) -> int:
    if hasattr(type(left), "__cmp__"):
        order = left.__cmp__(right)
        return (order > 0) - (order < 0)
    try:
        return 0 if left == right else -1 if left < right else 1
    except TypeError:
        order = _across_types(left, right)
        if order is None:
            raise
        return order


def _rank(value: object) -> int | None:
    if value is None or isinstance(value, numbers.Real):
        return -2 if value is None else -1
    return next((at for at, kind in enumerate(_NAMED) if isinstance(value, kind)), None)


def _has_no_order(value: object) -> bool:
    return not any("__lt__" in vars(each) for each in type(value).__mro__[:-1])


def _across_types(left: Any, right: Any) -> int | None:
    """None where it was for an array or a tensor to decide."""
    first, second = _rank(left), _rank(right)
    if first is None or second is None:
        if not all(_rank(each) is not None or _has_no_order(each) for each in (left, right)):
            return None
        # Such objects were ordered by their addresses, after None and the numbers.
        return cmp(
            *((min(_rank(each) or 0, 0), type(each).__name__, id(each)) for each in (left, right))
        )
    if first != second or left is None:
        return (first > second) - (first < second)
    if isinstance(left, dict):
        return cmp(*((len(each), sorted_list(each.items())) for each in (left, right)))
    if not isinstance(left, (list, tuple)):
        return None
    orders = (cmp(one, other) for one, other in zip(left, right) if one is not other)
    return next(filter(None, orders), cmp(len(left), len(right)))


def comparing(compare: Comparison) -> Comparison:
    def ordered(left: Any, right: Any) -> object:
        if type(left) in NUMBERS and type(right) in NUMBERS:
            return compare(left, right)
        try:
            return compare(*checks.operands(None, left, right))
        except TypeError:
            order = _across_types(left, right)
            if order is None:
                raise
            return compare(order, 0)

    return ordered


lt, le, gt, ge = map(comparing, (operator.lt, operator.le, operator.gt, operator.ge))
_IN_ANY_TYPES = functools.cmp_to_key(cmp)


def sorted_list(
    iterable: Iterable[Any],
    cmp: Comparison | None = None,
    key: Function | None = None,
    reverse: bool = False,
) -> list[Any]:
    items = list(each(iterable))
    if cmp is None and key is None:
        keys = items
    else:
        keys = items if key is None else list(map(key, items))
        keys = keys if cmp is None else list(map(functools.cmp_to_key(cmp), keys))
    try:
        return _by_keys(items, keys, bool(reverse))
    except TypeError:
        if cmp is not None:
            raise
        return _by_keys(items, list(map(_IN_ANY_TYPES, keys)), bool(reverse))


def _by_keys(items: list[Any], keys: list[Any], reverse: bool) -> list[Any]:
    if keys is items:
        return sorted(items, reverse=reverse)
    # `sorted` asks for the keys once each, in order.
    return sorted(items, key=functools.partial(next, iter(keys)), reverse=reverse)


def sort(items: list[Any], *args: Any, **kwargs: Any) -> None:
    items[:] = sorted_list(items, *args, **kwargs)


def _extreme(choose: Function, *values: Any, **options: Any) -> Any:
    items: Any = values
    if len(values) == 1:
        items = values[0] if type(values[0]) in (list, tuple) else list(each(values[0]))
    try:
        return choose(items, **options)
    except TypeError:
        key = options.get("key") or (lambda item: item)
        return choose(items, key=lambda item: _IN_ANY_TYPES(key(item)))


smallest, largest = functools.partial(_extreme, min), functools.partial(_extreme, max)


def smaller(left: Any, right: Any) -> Any:
    """Loops call `min` with two values often enough for this to matter."""
    try:
        return right if right < left else left
    except TypeError:
        return smallest(left, right)


def larger(left: Any, right: Any) -> Any:
    try:
        return right if right > left else left
    except TypeError:
        return largest(left, right)
