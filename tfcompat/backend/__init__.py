"""The real TensorFlow. Only this package knows its private names or compares its version.

Asking it for a name of `essentials`, such as `tf`, loads TensorFlow. `loading` does not.
"""

import importlib
import pkgutil
from typing import Any

_PARTS = {part.name for part in pkgutil.iter_modules(__path__)}


def __getattr__(name: str) -> Any:
    if name in _PARTS or name.startswith("__"):
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.essentials"), name)
