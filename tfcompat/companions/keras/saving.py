"""A whole model is saved as HDF5 whatever its file is called, and an architecture also as YAML."""

from __future__ import annotations

import json
from contextlib import nullcontext
from typing import Any, Mapping, Sequence

from tfcompat.companions.keras.amendments import adapter, amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.companions.keras.optimizers import Optimizer
from tfcompat.core.patching import Function
from tfcompat.libraries import saved_functions, saved_yaml
from tfcompat.types import Model


def _before_keras_3_formats(name: str) -> Function:
    return source(f"saving.legacy.save:{name}", f"saving.save:{name}")


_plain_save_model = _before_keras_3_formats("save_model")


@amends("saving.saving_api:save_model|saving.legacy.save:save_model|saving.save:save_model")
def _save_model(
    original: Function,
    model: Model,
    filepath: object,
    overwrite: bool = True,
    include_optimizer: bool = True,
    *later_args: object,
    **later_options: object,
) -> None:
    """A model was saved as HDF5 whatever its file was called."""
    save_format = [*later_args, later_options.get("save_format")][0]
    _plain_save_model(model, filepath, overwrite, include_optimizer, save_format or "h5")


@adapter
def without_archives(original: Function, *args: object, **kwargs: object) -> Model:
    """`load_model` knew no ".keras" archives, for which Keras now looks first."""
    return _before_keras_3_formats("load_model")(*args, **kwargs)


@amends("saving.legacy.hdf5_format:load_model_from_hdf5|saving.hdf5_format:load_model_from_hdf5")
def _restore_a_custom_optimizer(
    original: Function, file: object, *args: object, **kwargs: object
) -> Model:
    """`load_model` also restored the state of an optimizer that only defines `get_updates`.

    Such an optimizer has no slots until the training step is built.
    """
    import h5py

    model = original(file, *args, **kwargs)
    optimizer = getattr(model, "optimizer", None)
    if isinstance(optimizer, Optimizer) and not optimizer.weights:
        with nullcontext(file) if isinstance(file, h5py.File) else h5py.File(file, "r") as saved:
            if "optimizer_weights" in saved:
                model._make_train_function()
                group = saved["optimizer_weights"]
                optimizer.set_weights([group[name][()] for name in group.attrs["weight_names"]])
    return model


@amends("saving.saving_api:save_weights")
def _save_weights(original: Function, *args: object, **kwargs: object) -> object:
    """`save_weights` wrote plain HDF5 to a ".weights.h5" file, which now gets a new format."""
    return _before_keras_3_formats("save_weights")(*args, **kwargs)


@amends("saving.saving_api:load_weights")
def _load_weights(original: Function, *args: object, **kwargs: object) -> object:
    """`load_weights` read a ".weights.h5" file as plain HDF5, and now expects a new format."""
    return _before_keras_3_formats("load_weights")(*args, **kwargs)


@amends("engine.training:Model.to_yaml")
def _to_yaml(original: Function, self: Model, **options: object) -> str:
    """A model could describe its architecture in YAML, which Keras has dropped."""
    import yaml

    return yaml.safe_dump(json.loads(self.to_json()), **options)


@adapter
def from_yaml(
    original: Function, yaml_string: str, custom_objects: Mapping[str, object] | None = None
) -> Model:
    """A model could be built from YAML, which Keras dropped because its loader ran code."""
    return keras.models.model_from_json(json.dumps(saved_yaml.load(yaml_string)), custom_objects)


@amends("utils.generic_utils:func_dump")
def _dump_a_function(original: Function, func: Function) -> tuple[str, Any, Any]:
    """A `Lambda` layer's bytecode does not say which Python wrote it."""
    return saved_functions.dump(func)


@amends("utils.generic_utils:func_load")
def _load_a_function(
    original: Function,
    code: object,
    defaults: Sequence[object] | None = None,
    closure: Sequence[object] | None = None,
    globs: dict[str, Any] | None = None,
) -> Function:
    """A `Lambda` layer that Python 3.5 to 3.7 saved is translated, as its bytecode cannot run."""
    return saved_functions.load(code, defaults, closure, {"K": keras.backend, **(globs or {})})
