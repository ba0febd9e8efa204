"""Has the reference compile the program's own modules with a function of ours."""

from __future__ import annotations

import importlib
import pkgutil
import sys
from types import CodeType, ModuleType
from typing import Any, Callable

import six

from . import places
from .hooks import Hooks
from .types import Function


def install(hooks: Hooks, compiled: Callable[[str], CodeType]) -> None:
    def loading(load: Function, self: Any, name: str | None = None) -> object:
        path = self.get_filename(name)
        return compiled(path) if _is_own(path) else load(self, name)

    if six.PY2:
        loader = vars(pkgutil)["ImpLoader"]
        _import_through(loader)
    else:
        loader = importlib.import_module("importlib.machinery").SourceFileLoader
    hooks.around(loader, "get_code")(loading)


def _is_own(path: str | None) -> bool:
    return bool(path and not path.endswith((".pyc", ".so")) and places.program_file(path))


def _import_through(plain: Any) -> None:
    """Python 2's own import statement asks no loader for the code."""
    imp = importlib.import_module("imp")

    class Loader(plain):
        def load_module(self, name: str) -> ModuleType:
            code = self.get_code(name)
            module = sys.modules.setdefault(name, ModuleType(name))
            module.__file__ = self.get_filename(name)
            if self.is_package(name):
                module.__path__ = [self.filename]
            try:
                exec(code, vars(module))
            except BaseException:
                sys.modules.pop(name, None)
                raise
            return sys.modules[name]

    class Finder:
        def find_module(self, name: str, folders: list[str] | None = None) -> Loader | None:
            try:
                found = imp.find_module(name.rpartition(".")[2], folders and list(folders))
            except ImportError:
                return None
            loader = Loader(name, *found)
            return loader if _is_own(loader.get_filename(name)) else None

    finders: list[Any] = sys.meta_path
    finders.append(Finder())
