"""The parts of `imp` with which programs load a file of settings, or reload a module."""

from __future__ import annotations

import importlib.util
import sys
from importlib import reload
from importlib.machinery import SourceFileLoader
from types import ModuleType
from types import ModuleType as new_module
from typing import Any

__all__ = ["load_source", "new_module", "reload"]


def load_source(name: str, pathname: str, file: object = None) -> ModuleType:
    loader = SourceFileLoader(name, pathname)
    spec: Any = importlib.util.spec_from_loader(name, loader)
    module = sys.modules.setdefault(name, importlib.util.module_from_spec(spec))
    module.__file__ = pathname
    exec(loader.get_code(name) or "", vars(module))
    return module
