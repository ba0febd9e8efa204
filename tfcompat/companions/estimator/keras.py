"""`tf.keras.estimator.model_to_estimator`, with 1.13.1's parameters and checkpoints."""

from __future__ import annotations

import os
from typing import Mapping

from tfcompat.companions.estimator.package import source
from tfcompat.core.targets import resolve
from tfcompat.types import Estimator, Model


def model_to_estimator(
    keras_model: Model = None,
    keras_model_path: str | None = None,
    custom_objects: Mapping[str, object] | None = None,
    model_dir: str | None = None,
    config: object = None,
) -> Estimator:
    """An estimator that trains a compiled Keras model, starting from its present weights."""
    if keras_model_path and not keras_model and os.path.exists(keras_model_path):
        # The adapted loader knows 1.13.1's files.
        adapt = resolve("tfcompat.companions.keras.saving:without_archives")
        load = adapt(resolve("tfcompat.companions.keras:keras.models.load_model"))
        keras_model, keras_model_path = load(keras_model_path, custom_objects), None
    convert = source("keras_lib:model_to_estimator", "keras:model_to_estimator")
    return convert(keras_model, keras_model_path, custom_objects, model_dir, config, "saver")
