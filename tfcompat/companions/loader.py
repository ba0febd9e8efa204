"""Imports a package whose own `import tensorflow` must give something else than TensorFlow.

Each of its modules gets an `__import__` of its own, so no global hook is needed.
"""

from __future__ import annotations

import builtins
import importlib.util
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Sequence

from tfcompat import versions
from tfcompat.backend.loading import resolve
from tfcompat.core.overlay import descend
from tfcompat.errors import PackageMissingError

# What each package gets for `tensorflow`, and the first release on which it needs that.
_REDIRECTED = {
    "tf_slim": ("tfcompat.v1", (2, 0)),
    "tensorflow_estimator": ("tfcompat.companions.estimator.view:tensorflow", (2, 16)),
}
_prepared: set[str] = set()
# `importlib.__import__`, before the hook replaces it.
_plain_import = importlib._bootstrap.__import__


def load(target: str) -> Any:
    """`resolve`, for a target that may lie in a companion package."""
    for choice in target.split("|"):
        package = choice.partition(":")[0].partition(".")[0]
        if package in _REDIRECTED:
            prepare(package)
    return resolve(target)


def prepare(package: str) -> None:
    if package in _prepared:
        return
    require(package)
    root, since = _REDIRECTED[package]
    if versions.loaded_release() >= since:
        sys.meta_path.insert(0, _Finder(package, root))
    _prepared.add(package)


def require(package: str) -> None:
    if not sys.modules.get(package) and importlib.util.find_spec(package) is None:
        raise PackageMissingError(
            f"needs the {package.replace('_', '-')} package. "
            f"Install it with: {versions.companion_command(package, versions.loaded_release())}",
            name=package,
        )


class _Finder:
    def __init__(self, package: str, root: str) -> None:
        self._package, self._root = package, root
        self._builtins = {**vars(builtins), "__import__": self._import}

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] != self._package:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is not None and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self._builtins)
        return spec

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        first, *parts = name.split(".")
        if level or first != "tensorflow":
            return _plain_import(name, globals, locals, fromlist or (), level)
        root = resolve(self._root)
        module = descend(root, parts)
        if not fromlist:
            return root
        if sys.modules.get(name) is module:
            return _plain_import(name, fromlist=fromlist)
        return module


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)
