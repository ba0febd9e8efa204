"""The one finder that we add to the import system."""

from __future__ import annotations

import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable, Optional, Sequence

from tfcompat.core.patching import Patch, When

Path = Optional[Sequence[str]]
Supplier = Callable[[str, Path], Optional[ModuleSpec]]

_PATCH = Patch(When.USED, "It finds the parts of the views, and sees libraries being imported.")
_suppliers: list[Supplier] = []
_actions: dict[str, list[Callable[[ModuleType], None]]] = {}


def supply(supplier: Supplier) -> None:
    """Ask `supplier` first for each module that is imported. It gives None for those of others."""
    _suppliers.append(supplier)
    _install()


def after_import(name: str, action: Callable[[ModuleType], None]) -> None:
    """Call `action` with the module `name`: now if it has been imported, and else once it is."""
    if sys.modules.get(name) is not None:
        action(sys.modules[name])
    else:
        _actions.setdefault(name, []).append(action)
        _install()


def _install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
        _PATCH.note("sys.meta_path")


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Path, target: ModuleType | None = None) -> ModuleSpec | None:
        for supplier in _suppliers:
            spec = supplier(name, path)
            if spec is not None:
                return spec
        if name not in _actions:
            return None
        others = [each for each in sys.meta_path if each is not _Finder]
        specs = (
            each.find_spec(name, path, target) for each in others if hasattr(each, "find_spec")
        )
        spec = next(filter(None, specs), None)
        if spec is not None and hasattr(spec.loader, "exec_module"):
            spec.loader = _ThenActions(spec.loader)
        return spec


class _ThenActions(Loader):
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> object:
        return getattr(self._loader, name)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        spec = module.__spec__
        assert spec is not None
        spec.loader = module.__loader__ = self._loader
        # OpenCV imports another module of the same name meanwhile, which must not get them.
        actions = _actions.pop(spec.name, [])
        try:
            self._loader.exec_module(module)
        except BaseException:
            _actions[spec.name] = actions
            raise
        for action in actions:
            action(sys.modules.get(spec.name, module))
