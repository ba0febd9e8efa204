"""The special methods that have other names today."""

from __future__ import annotations

import operator
import sys
from typing import Any

from tfcompat.core.patching import Function

_ORDERS = ("eq", "ne", "lt", "le", "gt", "ge")


def old_class(kind: Any) -> Any:
    own = dict(vars(kind))
    for old, new in ("next", "__next__"), ("__nonzero__", "__bool__"):
        if callable(own.get(old)) and new not in own:
            setattr(kind, new, _calling(old, bool if new == "__bool__" else None))
    if "__cmp__" in own:
        for name in _ORDERS:
            if f"__{name}__" not in own:
                setattr(kind, f"__{name}__", _by_cmp(getattr(operator, name)))
    elif "__eq__" in own and kind.__ne__ is object.__ne__ and "__ne__" not in own:
        kind.__ne__ = lambda self, other: self is not other
    if "__eq__" in own and own.get("__hash__") is None:
        kind.__hash__ = kind.__mro__[1].__hash__
    for name in "get", "set":
        if f"__{name}slice__" in own:
            setattr(kind, f"__{name}item__", _slicing(name, getattr(kind, f"__{name}item__", None)))
    return kind


def _calling(name: str, convert: type | None) -> Function:
    if convert is None:
        return lambda self: getattr(self, name)()
    return lambda self: convert(getattr(self, name)())


def _by_cmp(compare: Function) -> Function:
    def comparing(self: Any, other: object) -> object:
        order = self.__cmp__(other)
        return order if order is NotImplemented else compare(order, 0)

    return comparing


def _slicing(name: str, by_item: Any) -> Function:
    def choosing(self: Any, key: object, *value: object) -> object:
        if not isinstance(key, slice) or key.step is not None:
            return by_item(self, key, *value)
        ends = key.start or 0, sys.maxsize if key.stop is None else key.stop
        start, stop = (each + len(self) if each < 0 else each for each in ends)
        return getattr(self, f"__{name}slice__")(start, stop, *value)

    return choosing


def metaclass(name: str, bases: tuple[type, ...], members: dict[str, Any]) -> object:
    """For a class whose body names its metaclass."""
    return members.get("__metaclass__", type)(name, bases or (object,), members)


def exception(kind: Any, value: object = None, traceback: Any = None) -> BaseException:
    """What `raise kind, value, traceback` raised."""
    if isinstance(kind, BaseException) or isinstance(value, kind):
        error = kind if isinstance(kind, BaseException) else value
    else:
        error = kind(*(value if isinstance(value, tuple) else () if value is None else (value,)))
    assert isinstance(error, BaseException)
    return error if traceback is None else error.with_traceback(traceback)
