"""Imports from beside a module in its package, and under the old names of standard modules."""

from __future__ import annotations

import functools
import sys
from importlib.machinery import PathFinder
from types import FunctionType, ModuleType
from typing import Any, Dict, Sequence

from tfcompat.core.targets import resolve
from tfcompat.python2.modules import tables
from tfcompat.python2.runtime.members import member

Globals = Dict[str, Any]


def _has_a_file(name: str, folders: Sequence[str] | None) -> bool:
    """A folder without `__init__.py` was no package."""
    spec = PathFinder.find_spec(name, folders)
    return spec is not None and spec.has_location


@functools.lru_cache(maxsize=None)
def _prefix(package: str | None, first: str) -> str:
    folders = getattr(sys.modules.get(package or ""), "__path__", None)
    return f"{package}." if folders and _has_a_file(f"{package}.{first}", folders) else ""


def _beside(importer: Globals, name: str, looks_beside: bool) -> str:
    return _prefix(importer.get("__package__"), name.partition(".")[0]) if looks_beside else ""


@functools.lru_cache(maxsize=None)
def _renamed(name: str) -> ModuleType | None:
    """None if the program has a module of its own by that name."""
    if name not in tables.RENAMED or _has_a_file(name, None):
        return None
    target = tables.RENAMED[name]
    if not target:
        module = ModuleType(name)
        vars(module).update({each: member(module, each) for each in tables.REPLACED[name]})
        return module
    found = resolve(target)
    # six hands over a stand-in for a module that it has not loaded.
    return found if isinstance(found, ModuleType) else sys.modules[found.__name__]


def is_elsewhere(importer: Globals, name: str, looks_beside: bool) -> bool:
    return bool(_beside(importer, name, looks_beside)) or _renamed(name) is not None


def _plain_import(name: str, importer: Globals, members: Sequence[str]) -> ModuleType:
    return __import__(name, importer, None, members)


def _import(importer: Globals, name: str, looks_beside: bool, members: Sequence[str]) -> ModuleType:
    prefix = _beside(importer, name, looks_beside)
    # The import hook answers by the globals of the calling frame.
    as_the_importer = FunctionType(_plain_import.__code__, importer)
    renamed = None if prefix else _renamed(name)
    return renamed or as_the_importer(prefix + name, importer, members)


def import_module(
    importer: Globals, name: str, looks_beside: bool, gives_the_first: bool
) -> object:
    whole = _import(importer, name, looks_beside, ("__name__",))
    first = name.partition(".")[0]
    is_whole = first == name or not gives_the_first
    return whole if is_whole else _import(importer, first, looks_beside, ("__name__",))


def import_member(importer: Globals, name: str, looks_beside: bool, wanted: str) -> object:
    module = _import(importer, name, looks_beside, (wanted,))
    try:
        return member(module, wanted)
    except AttributeError:
        if f"{module.__name__}.{wanted}" in sys.modules:
            return sys.modules[f"{module.__name__}.{wanted}"]
        raise ImportError(f"cannot import name {wanted} from {name}", name=name) from None


def import_all(importer: Globals, name: str, looks_beside: bool) -> None:
    """This follows the plain statement, unless the module is elsewhere."""
    module = _import(importer, name, looks_beside, ("*",))
    package, names = (
        tables.package_of(module.__name__),
        list(tables.REPLACED.get(module.__name__, ())),
    )
    names += [each for each in tables.ADAPTED.get(package, ()) if hasattr(module, each)]
    if is_elsewhere(importer, name, looks_beside):
        public = [each for each in vars(module) if not each.startswith("_")]
        names += getattr(module, "__all__", public)
    sys._getframe(1).f_locals.update({each: member(module, each) for each in names})


def builtin_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = -1
) -> object:
    importer = globals or {"__name__": sys._getframe(1).f_globals.get("__name__")}
    if level > 0:
        return __import__(name, importer, locals, fromlist, level)
    whole = _import(importer, name, level < 0, tuple(fromlist or ("__name__",)))
    return whole if fromlist else import_module(importer, name, level < 0, True)
