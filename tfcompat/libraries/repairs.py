"""Applies the rows of each library once it has been imported. It imports none itself."""

from __future__ import annotations

import functools
from types import ModuleType
from typing import Any, Iterator

from tfcompat.core import imports
from tfcompat.core.targets import resolve
from tfcompat.libraries import by_caller, calls, hints, protobuf, python, removed
from tfcompat.names import libraries
from tfcompat.versions import release_of


def install() -> None:
    imports.supply(protobuf.old_generated_file)
    hints.install()
    python.repair_open()
    _watch("python", has_changed=True)
    for package in libraries.FILES:
        imports.after_import(package, functools.partial(_on_import, package))


def _on_import(package: str, module: ModuleType) -> None:
    version = getattr(module, "__version__", None)
    # A program may have a module of its own under one of these names.
    if isinstance(version, str):
        last_old = getattr(libraries.file_of(package), "LAST_OLD_RELEASE", ())
        _watch(package, has_changed=release_of(version) > last_old)


def _watch(package: str, has_changed: bool) -> None:
    for name in libraries.modules_with_rows(package):
        imports.after_import(name, functools.partial(_repair, package, has_changed, name))


def _repair(package: str, has_changed: bool, name: str, module: ModuleType) -> None:
    def rows(table: str) -> Iterator[tuple[Any, str, Any]]:
        for key, members in libraries.table(table, package).items():
            home, _, path = key.partition(":")
            owner = _find(module, path) if home == name else None
            if owner is not None:
                yield from ((owner, member, row) for member, row in members.items())

    removed.restore_in_module(package, name, module)
    for owner, member, target in rows("NAMES"):
        if owner is not module:
            removed.restore_in_class(owner, member, target)
    if has_changed:
        for owner, member, target in rows("REPLACED"):
            by_caller.offer(owner, member, functools.partial(_replacement, target))
        for owner, member, call in rows("CALLS"):
            adapt = functools.partial(calls.Adapted, call, owner, member)
            by_caller.offer(owner, member, adapt, call.via.split())
    if name in libraries.table("REPAIRS", package):
        resolve(libraries.table("REPAIRS", package)[name])(module)


def _find(module: ModuleType, path: str) -> object:
    """None for a class that this release does not have."""
    found: object = module
    for attribute in filter(None, path.split(".")):
        found = getattr(found, attribute, None)
    return found


def _replacement(target: str, real: object) -> object:
    return resolve(target)
