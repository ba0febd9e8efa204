"""Opens the pickles of tfcompat 0.1, which name modules that have since moved."""

from __future__ import annotations

import functools
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from tfcompat.core.targets import resolve
from tfcompat.names import first_pickles


def register() -> None:
    """Pickle imports `tfcompat` first, and then finds the module that it wants already there."""
    for name in first_pickles.MODULES:
        module = ModuleType(f"tfcompat.{name}", "Only pickles of tfcompat 0.1 name this module.")
        module.__spec__ = ModuleSpec(module.__name__, None)
        vars(module)["__getattr__"] = functools.partial(_find, name)
        sys.modules.setdefault(module.__name__, module)


def _find(module: str, name: str) -> object:
    target = None if name.startswith("__") else first_pickles.target_of(module, name)
    if target is None:
        raise AttributeError(f"module 'tfcompat.{module}' has no attribute {name!r}")
    return resolve(target)
