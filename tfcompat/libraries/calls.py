"""Turns a call in the style of 2019 into today's, as a row of `CALLS` describes."""

from __future__ import annotations

import functools
import inspect
from types import MethodType
from typing import Any, Mapping

from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.names.libraries import Call


@functools.lru_cache(maxsize=None)
def _parameters(function: Function) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def accepts(function: Function, name: str) -> bool:
    return name in _parameters(function)


class Adapted:
    """What old code gets for `real`, which is the member `name` of `owner`."""

    def __init__(self, row: Call, owner: object, name: str, real: Any) -> None:
        functools.update_wrapper(self, real, updated=())
        self._place, self._real = (owner, name), real
        self._order = ["_"] * isinstance(owner, type) + row.order.split() if row.order else []
        self._unmoved = self._order.count("_")
        needs_fitting = row.order or row.renamed or row.dropped or row.defaults
        call = _fitted(real, row) if needs_fitting else real
        self._call = functools.partial(resolve(row.through), call) if row.through else call

    def __call__(*args: Any, **kwargs: object) -> object:
        __tracebackhide__ = True
        self, args = args[0], args[1:]
        if self._unmoved < len(args) <= len(self._order):
            named = dict(zip(self._order[self._unmoved :], args[self._unmoved :]))
            return self._call(*args[: self._unmoved], **named, **kwargs)
        return self._call(*args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> object:
        return self if instance is None else MethodType(self, instance)

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process gets the old behaviour too."""
        return _unpickled, self._place

    # These two let it stand for a class.
    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._real)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (self._real,)


def _unpickled(owner: object, name: str) -> object:
    return as_old_code(owner, name)


def _fitted(real: Function, row: Call) -> Function:
    parameters = _parameters(real)
    kinds = {name: each.kind for name, each in parameters.items()}
    positional = [name for name in kinds if kinds[name] <= inspect.Parameter.POSITIONAL_OR_KEYWORD]
    takes_any = inspect.Parameter.VAR_KEYWORD in kinds.values()
    renamed = {old: new for old, new in row.renamed.items() if old not in kinds}
    dropped = {name for name in row.dropped.split() if name not in kinds}
    defaults = {name: value for name, value in row.defaults.items() if name in kinds or takes_any}

    @functools.wraps(real, updated=())
    def fitted(*args: object, **kwargs: object) -> object:
        __tracebackhide__ = True
        named = {name: defaults[name] for name in defaults if name not in positional[: len(args)]}
        named.update((renamed.get(key, key), kwargs[key]) for key in kwargs if key not in dropped)
        # Some decorators look for the leading arguments only by position.
        for name in positional[len(args) :]:
            if name not in named:
                break
            args += (named.pop(name),)
        return real(*args, **named)

    return fitted
