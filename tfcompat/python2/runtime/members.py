"""Looks up an attribute whose name is in `modules/tables`."""

from __future__ import annotations

import functools
from types import MethodType, ModuleType
from typing import Any, Callable

from tfcompat.core.overlay import own_names
from tfcompat.core.targets import resolve
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.python2 import own_files
from tfcompat.python2.modules import tables

_HERE = "tfcompat.python2"
# From an owner and a name to the member.
_LookUp = Callable[[Any, str], Any]


class _Adapted(functools.partial):  # type: ignore[type-arg]
    """Takes the adapter and the original, for which it also stands if that is a class."""

    def __getattr__(self, name: str) -> object:
        return getattr(self.args[0], name)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.args[0])

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (self.args[0],)


def member(owner: Any, name: str) -> Any:
    if isinstance(owner, ModuleType):
        return _in_module(owner, name)(owner, name)
    kind: type = type(owner)
    return _in_class(kind, name)(owner, name)


@functools.lru_cache(maxsize=None)
def _load(target: str) -> Any:
    return resolve(_HERE + target if target.startswith(".") else target, as_old_code)


@functools.lru_cache(maxsize=None)
def _in_module(module: ModuleType, name: str) -> _LookUp:
    # The program may have a `random` or a `json` of its own.
    if own_files.is_own(module.__name__, own_names(module).get("__file__")):
        return as_old_code
    package = tables.package_of(module.__name__)
    replaced = tables.REPLACED.get(package, {}).get(name)
    adapter = tables.ADAPTED.get(package, {}).get(name)
    if replaced is not None:
        return lambda owner, name: _load(replaced)
    if adapter is not None:
        return lambda owner, name: _Adapted(_load(adapter), as_old_code(owner, name))
    return _or_removed(name)


@functools.lru_cache(maxsize=4096)
def _in_class(kind: type, name: str) -> _LookUp:
    for base in kind.__mro__:
        if own_files.is_own_class(base) or base.__module__.startswith(_HERE):
            if name in vars(base):
                return getattr
            continue
        method = tables.METHODS.get(base.__name__, {}).get(name)
        if method is not None:
            return functools.partial(_bound, _load(method))
        adapter = tables.ADAPTED_METHODS.get(base.__name__, {}).get(name)
        if adapter is not None:
            return functools.partial(_adapted, _load(adapter))
    return _or_removed(name)


def _bound(method: Callable[..., object], owner: object, name: str) -> object:
    return MethodType(method, owner)


def _adapted(adapter: Callable[..., object], owner: object, name: str) -> object:
    if isinstance(owner, type) and own_files.is_own_class(owner):
        return getattr(owner, name)
    return functools.partial(adapter, as_old_code(owner, name))


def _or_removed(name: str) -> _LookUp:
    if name not in tables.REMOVED:
        return as_old_code
    instead = _load(tables.REMOVED[name])

    def look_up(owner: object, name: str) -> object:
        found = getattr(owner, name, look_up)
        try:
            return instead(owner) if found is look_up else found
        except AttributeError:
            return as_old_code(owner, name)

    return look_up
