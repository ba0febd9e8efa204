"""Attributes of modules and classes that have another value when old code looks them up.

Modern code gets the library's own object, so no frame of ours comes between it and the library.
"""

from __future__ import annotations

import importlib
import inspect
import sys
from types import FunctionType, ModuleType
from typing import Any, Callable, Sequence

from tfcompat.core import legacy_code
from tfcompat.core.patching import Patch, When, target_name

_PATCH = Patch(When.IMPORTED, "Old code that looks one of these up gets its behaviour of 2019.")
_UNKNOWN: Any = object()
# From the library's object to the one for old code.
MakeOld = Callable[[Any], Any]


def _look_up(owner: object, name: str) -> Any:
    return getattr(owner, name)


# `getattr`, with the answer that the program would get.
as_old_code = FunctionType(_look_up.__code__, {"__name__": "__main__", "getattr": getattr})


def offer(owner: object, name: str, make_old: MakeOld, via: Sequence[str] = ()) -> None:
    """`make_old` is not called until old code asks. Nor is a lazy module's name loaded."""
    if isinstance(owner, ModuleType):
        if not vars(type(owner)).get("_chooses_by_caller"):
            members = {"_chooses_by_caller": True, "__reduce__": _by_name}
            _PATCH.set(owner, "__class__", type("module", (type(owner),), members))
        setattr(type(owner), name, _InModule(name, make_old))
        _PATCH.note(target_name(owner, name))
        return
    real = inspect.getattr_static(owner, name, None)
    if isinstance(real, property):
        _PATCH.set(owner, name, _Property(real, lambda it: property(make_old(it.fget)), via))
    elif real is not None:
        _PATCH.set(owner, name, _Method(real, make_old, via))


def _by_name(module: ModuleType) -> tuple[object, ...]:
    """Libraries that pickle modules by name do not know a subclass."""
    return importlib.import_module, (module.__name__,)


class _InModule:
    def __init__(self, name: str, make_old: MakeOld) -> None:
        self._name, self._make_old = name, make_old
        self._real = self._old = _UNKNOWN

    def _current(self, module: ModuleType) -> object:
        members = vars(module)
        if self._name not in members and "__getattr__" not in members:
            raise AttributeError(f"module {module.__name__!r} has no attribute {self._name!r}")
        found = members[self._name] if self._name in members else members["__getattr__"](self._name)
        if self._real is _UNKNOWN:
            self._real = found
        return found

    def __get__(self, module: ModuleType | None, owner: type) -> object:
        found = self if module is None else self._current(module)
        if found is not self._real or not legacy_code.is_old(sys._getframe(1).f_globals):
            return found
        if self._old is _UNKNOWN:
            self._old = self._make_old(found)
        return self._old

    def __set__(self, module: ModuleType, value: object) -> None:
        # The lookup notes the library's object, so that the program's own is not taken for it.
        hasattr(module, self._name)
        vars(module)[self._name] = self._real if value is self._old else value

    def __delete__(self, module: ModuleType) -> None:
        del vars(module)[self._name]


class _Method:
    def __init__(self, real: Any, make_old: MakeOld, via: Sequence[str]) -> None:
        self._real, self._old, self._make_old, self._via = real, _UNKNOWN, make_old, via

    def __get__(self, instance: object, owner: type | None = None) -> object:
        __tracebackhide__ = True
        frame = sys._getframe(1)
        if frame.f_code.co_name == "__getattribute__":
            frame = frame.f_back or frame
        code = legacy_code.caller(__name__, *self._via) if self._via else frame.f_globals
        if not legacy_code.is_old(code):
            return self._real.__get__(instance, owner)
        if self._old is _UNKNOWN:
            self._old = self._make_old(self._real)
        return self._old.__get__(instance, owner)


class _Property(_Method):
    def __set__(self, instance: object, value: object) -> None:
        self._real.__set__(instance, value)
