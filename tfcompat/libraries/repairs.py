"""Applies each repair once the module that needs it has been imported. It imports none itself."""

from __future__ import annotations

import contextlib
import importlib
import sys
from types import ModuleType
from typing import Any, Callable, Mapping

from tfcompat.backend.loading import resolve
from tfcompat.libraries import callers, h5py, hints, numpy, protobuf
from tfcompat.names import libraries

_BEHAVIOURS: dict[str, Callable[[Any], None]] = {
    "numpy": numpy.repair,
    "h5py": h5py.repair_h5py,
    "pickle": h5py.repair_pickle,
    "yaml": h5py.repair_yaml,
}
_pending = {owner.partition(":")[0] for owner in [*libraries.NAMES, *_BEHAVIOURS]}
PACKAGES = frozenset(module.partition(".")[0] for module in _pending)


def install() -> None:
    protobuf.install()
    hints.install()
    catch_up()


def catch_up() -> None:
    for name in sorted(_pending):
        module = sys.modules.get(name)
        if module is None or getattr(vars(module).get("__spec__"), "_initializing", False):
            continue
        try:
            _pending.remove(name)
        except KeyError:  # Another thread has taken it.
            continue
        # A program may have a module of its own under one of these names.
        with contextlib.suppress(AttributeError):
            _repair(name, module)


def _repair(name: str, module: ModuleType) -> None:
    for owner, rows in libraries.NAMES.items():
        if owner == name:
            _restore_in_module(module, rows)
        elif owner.startswith(f"{name}:"):
            for member, target in rows.items():
                if not hasattr(resolve(owner), member):
                    setattr(resolve(owner), member, _RemovedMember(member, target))
    if name in _BEHAVIOURS:
        _BEHAVIOURS[name](module)


def _restore_in_module(module: ModuleType, rows: Mapping[str, str]) -> None:
    plain = vars(module).get("__getattr__")

    def look_up(name: str) -> Any:
        __tracebackhide__ = True
        if name in rows and callers.may_be_old(sys._getframe(1).f_globals):
            return resolve(rows[name])
        if plain is None:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return plain(name)

    vars(module)["__getattr__"] = look_up


class _RemovedMember:
    def __init__(self, name: str, target: str) -> None:
        self._name, self._target = name, target

    def __get__(self, instance: Any, owner: type) -> Any:
        __tracebackhide__ = True
        if not callers.may_be_old(sys._getframe(1).f_globals):
            raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
        return resolve(self._target).__get__(instance, owner)


def removed_module(name: str, importer: Mapping[str, Any]) -> ModuleType | None:
    """What stands for `name`, which could not be imported."""
    package, dot, rest = name.partition(".")
    if package not in libraries.MODULES or not callers.may_be_old(importer):
        return None
    try:
        return importlib.import_module(libraries.MODULES[package] + dot + rest)
    except ModuleNotFoundError:
        return None
