"""Gives old code the names and modules that its libraries have removed."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import sys
from types import ModuleType
from typing import Iterator

from tfcompat.core import legacy_code
from tfcompat.core.patching import Patch, When
from tfcompat.core.targets import resolve
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.names import libraries

_PATCH = Patch(When.IMPORTED, "Old code gets back the names that its libraries have removed.")


def restore_in_module(package: str, name: str, module: ModuleType) -> None:
    rows = libraries.table("NAMES", package).get(name, {})
    moved = libraries.table("MODULES", package)
    if not rows and not any(name in (each, each.rpartition(".")[0]) for each in moved):
        return
    plain = vars(module).get("__getattr__")

    def look_up(member: str) -> object:
        __tracebackhide__ = True
        may_be_old = legacy_code.may_be_old(sys._getframe(1).f_globals)
        if may_be_old and member in rows:
            return resolve(rows[member], as_old_code)
        if may_be_old and f"{name}.{member}" in moved:
            return _module(f"{name}.{member}")
        try:
            if plain is None:
                raise AttributeError(f"module {name!r} has no attribute {member!r}")
            return plain(member)
        except AttributeError:
            if may_be_old and (member == "__version__" or not member.startswith("__")):
                for home in _homes(moved.get(name, "")):
                    with contextlib.suppress(AttributeError):
                        return as_old_code(home, member)
            raise

    _PATCH.set(module, "__getattr__", look_up)


def restore_in_class(owner: type, name: str, target: str) -> None:
    if not hasattr(owner, name):
        _PATCH.set(owner, name, _RemovedMember(name, target))


class _RemovedMember:
    def __init__(self, name: str, target: str) -> None:
        self._name, self._target = name, target

    def __get__(self, instance: object, owner: type) -> object:
        __tracebackhide__ = True
        if not legacy_code.may_be_old(sys._getframe(1).f_globals):
            raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
        return resolve(self._target, as_old_code).__get__(instance, owner)


def module_for(name: str, importer: legacy_code.Code) -> ModuleType | None:
    """What stands for `name`, which could not be imported."""
    package = name.partition(".")[0]
    is_installed = package not in libraries.FILES or package in sys.modules
    if package in libraries.RESPELLED:
        is_installed = importlib.util.find_spec(libraries.RESPELLED[package]) is not None
    if is_installed and name in libraries.table("MODULES", package):
        return _module(name) if legacy_code.may_be_old(importer) else None
    return None


@functools.lru_cache(maxsize=None)
def _module(name: str) -> ModuleType:
    """A stand-in stays out of `sys.modules`, where modern code would find it."""
    with contextlib.suppress(ModuleNotFoundError):
        return importlib.import_module(name)
    package, module = name.partition(".")[0], ModuleType(name)
    names = list(libraries.table("NAMES", package).get(name, {}))
    for home in _homes(libraries.table("MODULES", package)[name]):
        names += getattr(home, "__all__", ())
    vars(module)["__all__"] = [each for each in names if not each.startswith("_")]
    restore_in_module(package, name, module)
    return module


def _homes(names: str) -> Iterator[ModuleType]:
    """Those that this release has."""
    for name in names.split():
        with contextlib.suppress(ModuleNotFoundError):
            yield importlib.import_module(name)
