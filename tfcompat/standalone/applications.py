"""`keras.applications`, which was the keras-applications package with Keras's layers passed in."""

from __future__ import annotations

import functools

from tfcompat.companions.loader import require
from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve


def keras_modules_injection(function: Function) -> Function:
    @functools.wraps(function)
    def with_modules(*args: object, **kwargs: object) -> object:
        for part in ("backend", "layers", "models", "utils"):
            kwargs[part] = resolve(f"tfcompat.standalone.keras:{part}")
        return function(*args, **kwargs)

    return with_modules


@functools.lru_cache(maxsize=None)
def find(module: str, name: str) -> Function:
    require("keras_applications")
    return keras_modules_injection(resolve(f"keras_{module}:{name}"))
