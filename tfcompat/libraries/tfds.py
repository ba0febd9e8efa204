"""TensorFlow Datasets, which both views repair."""

from __future__ import annotations

import functools
import importlib
import sys
from types import ModuleType

from tfcompat.core import imports
from tfcompat.core.patching import Patch, When

_PACKAGE = "tensorflow_datasets"
_PATCH = Patch(When.USED, "The text encoders have moved.", f"{_PACKAGE}.core.features.text")


@functools.lru_cache(maxsize=None)
def install() -> None:
    imports.after_import(_PACKAGE, _restore_text)


def _restore_text(tfds: ModuleType) -> None:
    # The package hides a failed import of its own dependencies, and then has no `features`.
    if hasattr(tfds, "features") and not hasattr(tfds.features, "text"):
        text = importlib.import_module(f"{_PACKAGE}.core.deprecated.text")
        sys.modules[f"{_PACKAGE}.core.features.text"] = text
        _PATCH.set(tfds.features, "text", text)
