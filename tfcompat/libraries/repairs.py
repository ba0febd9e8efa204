"""Applies the repairs of each library once it has been imported. It imports none itself."""

from __future__ import annotations

import contextlib
import functools
import importlib
import sys
from types import ModuleType
from typing import Any, Mapping

from tfcompat.core import imports, legacy_code
from tfcompat.core.patching import Patch, When
from tfcompat.core.targets import resolve
from tfcompat.libraries import hints, protobuf
from tfcompat.names import libraries

_REMOVED = Patch(When.IMPORTED, "Old code gets back the names that its libraries have removed.")


def install() -> None:
    imports.supply(protobuf.old_generated_file)
    hints.install()
    owners = [*libraries.whole_table("NAMES"), *libraries.whole_table("REPAIRS")]
    for name in dict.fromkeys(owner.partition(":")[0] for owner in owners):
        imports.after_import(name, functools.partial(_repair, name))


def _repair(name: str, module: ModuleType) -> None:
    # A program may have a module of its own under one of these names.
    with contextlib.suppress(AttributeError):
        for owner, rows in libraries.whole_table("NAMES").items():
            if owner == name:
                _restore_in_module(module, rows)
            elif owner.startswith(f"{name}:"):
                for member, target in rows.items():
                    if not hasattr(resolve(owner), member):
                        _REMOVED.set(resolve(owner), member, _RemovedMember(member, target))
        if name in libraries.whole_table("REPAIRS"):
            resolve(libraries.whole_table("REPAIRS")[name])(module)


def _restore_in_module(module: ModuleType, rows: Mapping[str, str]) -> None:
    plain = vars(module).get("__getattr__")

    def look_up(name: str) -> object:
        __tracebackhide__ = True
        if name in rows and legacy_code.may_be_old(sys._getframe(1).f_globals):
            return resolve(rows[name])
        if plain is None:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return plain(name)

    _REMOVED.set(module, "__getattr__", look_up)


class _RemovedMember:
    def __init__(self, name: str, target: str) -> None:
        self._name, self._target = name, target

    def __get__(self, instance: object, owner: type) -> object:
        __tracebackhide__ = True
        if not legacy_code.may_be_old(sys._getframe(1).f_globals):
            raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
        return resolve(self._target).__get__(instance, owner)


def removed_module(name: str, importer: Mapping[str, Any]) -> ModuleType | None:
    """What stands for `name`, which could not be imported."""
    package, dot, rest = name.partition(".")
    if package not in libraries.whole_table("MODULES") or not legacy_code.may_be_old(importer):
        return None
    try:
        return importlib.import_module(libraries.whole_table("MODULES")[package] + dot + rest)
    except ModuleNotFoundError:
        return None
