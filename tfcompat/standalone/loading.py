"""Builds a model again from HDF5, JSON or YAML."""

from __future__ import annotations

import json
import warnings
from typing import Any, Mapping, Optional

from tfcompat.libraries import saved_yaml
from tfcompat.standalone import configs, optimizers, saving
from tfcompat.standalone.home import keras
from tfcompat.types import Model

_Objects = Optional[Mapping[str, object]]


def model_from_config(config: Mapping[str, Any], custom_objects: _Objects = None) -> Model:
    if isinstance(config, list):
        raise TypeError(
            "`model_from_config` takes a dict. For a list, use `Sequential.from_config`."
        )
    return configs.deserialize(config, custom_objects)


def model_from_json(json_string: str, custom_objects: _Objects = None) -> Model:
    return model_from_config(json.loads(json_string), custom_objects)


def model_from_yaml(yaml_string: str, custom_objects: _Objects = None) -> Model:
    return model_from_json(json.dumps(saved_yaml.load(yaml_string)), custom_objects)


def load_model(filepath: object, custom_objects: _Objects = None, compile: bool = True) -> Model:
    with saving.opened(filepath, "r") as file:
        if "model_config" not in file.attrs:
            raise ValueError("The file holds no model. If it has only weights, use `load_weights`.")
        model = model_from_json(saving.text(file.attrs["model_config"]), custom_objects)
        saving.load_weights_from_hdf5_group(file["model_weights"], model.layers)
        if not compile or "training_config" not in file.attrs:
            return model
        settings = json.loads(saving.text(file.attrs["training_config"]))
        with keras.utils.custom_object_scope(dict(custom_objects or {})):
            optimizer = optimizers.deserialize(settings.pop("optimizer_config"))
            model.compile(
                optimizer, **{key: _named(value, custom_objects) for key, value in settings.items()}
            )
        if "optimizer_weights" in file:
            model._make_train_function()
            try:
                optimizer.set_weights(saving.read(file["optimizer_weights"]))
            except ValueError:
                warnings.warn("The saved optimizer does not fit, so it starts anew.", stacklevel=2)
    return model


def _named(setting: Any, custom_objects: _Objects) -> Any:
    """The setting with each name of a custom object replaced by that object."""
    if isinstance(setting, list):
        return [_named(each, custom_objects) for each in setting]
    if isinstance(setting, dict):
        return {key: _named(each, custom_objects) for key, each in setting.items()}
    return (custom_objects or {}).get(setting, setting)
