"""Imports a package whose own `import tensorflow` must give something else than TensorFlow.

Each of its modules gets an `__import__` of its own, so no global hook is needed.
"""

from __future__ import annotations

import builtins
import importlib.util
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Mapping, Sequence

from tfcompat import versions
from tfcompat.backend import features
from tfcompat.core import imports
from tfcompat.core.overlay import imported_from
from tfcompat.core.patching import Patch, When
from tfcompat.core.targets import resolve
from tfcompat.errors import PackageMissingError
from tfcompat.names import companions

_PATCH = Patch(When.USED, "The package was written for parts that TensorFlow no longer has.")
_prepared: set[str] = set()
# `importlib.__import__`, before the hook replaces it.
_plain_import = importlib._bootstrap.__import__


def load(target: str) -> Any:
    """`resolve`, for a target that may lie in a companion package."""
    for choice in target.split("|"):
        package = choice.partition(":")[0].partition(".")[0]
        if package in companions.ROOTS:
            prepare(package)
    return resolve(target)


def prepare(package: str) -> None:
    if package in _prepared:
        return
    require(package)
    root = companions.root_for(package, features.RELEASE)
    if root is not None:
        imports.supply(_with_an_import_of_its_own(package, root))
    _prepared.add(package)


def require(package: str) -> None:
    if not sys.modules.get(package) and importlib.util.find_spec(package) is None:
        raise PackageMissingError(
            f"needs the {package.replace('_', '-')} package. "
            f"Install it with: {versions.companion_command(package, features.RELEASE)}",
            name=package,
        )


def _with_an_import_of_its_own(package: str, root: str) -> imports.Supplier:
    def importing(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        is_redirected = not level and name.partition(".")[0] == "tensorflow"
        module = imported_from(resolve(root), name, fromlist) if is_redirected else None
        return module or _plain_import(name, globals, locals, fromlist or (), level)

    own_builtins = {**vars(builtins), "__import__": importing}
    _PATCH.note(f"__import__ in the modules of {package}")

    def find(name: str, path: imports.Path) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.partition(".")[0] == package else None
        if spec is not None and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, own_builtins)
        return spec

    return find


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, own_builtins: dict[str, object]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)
