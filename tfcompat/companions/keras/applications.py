"""The stock networks whose layers Keras has renamed, from the package that 1.13.1 used.

Their names matter to `get_layer`, to checkpoints and to `load_weights(by_name=True)`.
"""

from __future__ import annotations

import importlib
import importlib.util

from tfcompat.adapters.wrapping import like
from tfcompat.companions.keras.home import keras
from tfcompat.core.patching import Function
from tfcompat.types import Model


def with_old_names(original: Function) -> Function:
    if importlib.util.find_spec("keras_applications") is None:
        return original
    name = original.__name__
    module = "resnet50" if name == "ResNet50" else original.__module__.rpartition(".")[2]

    @like(original)
    def build(*args: object, **kwargs: object) -> Model:
        parts = {part: getattr(keras, part) for part in ("backend", "layers", "models", "utils")}
        network = getattr(importlib.import_module(f"keras_applications.{module}"), name)
        return network(*args, **kwargs, **parts)

    return build
