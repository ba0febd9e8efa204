"""Puts `tfds.features.text` back, now or whenever TensorFlow Datasets is imported."""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Sequence

_PACKAGE = "tensorflow_datasets"


def install() -> None:
    if _PACKAGE in sys.modules:
        _restore(sys.modules[_PACKAGE])
    elif _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


def _restore(tfds: Any) -> None:
    # The package hides a failed import of its own dependencies, and then has no `features`.
    if hasattr(tfds, "features") and not hasattr(tfds.features, "text"):
        text = importlib.import_module(f"{_PACKAGE}.core.deprecated.text")
        tfds.features.text = sys.modules[f"{_PACKAGE}.core.features.text"] = text


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name, path) if name == _PACKAGE else None
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_restore(module: ModuleType) -> None:
                execute(module)
                _restore(module)

            spec.loader.exec_module = execute_and_restore
        return spec
