"""A whole model is saved as HDF5 whatever its file is called, and an architecture also as YAML."""

from __future__ import annotations

import json
from contextlib import nullcontext
from typing import Any

from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.companions.keras.optimizers import Optimizer


def _before_keras_3_formats(name: str) -> Any:
    return source(f"saving.legacy.save:{name}", f"saving.save:{name}")


_plain_save_model = _before_keras_3_formats("save_model")


@amends("saving.saving_api:save_model|saving.legacy.save:save_model|saving.save:save_model")
def _save_model(
    original: Any,
    model: Any,
    filepath: Any,
    overwrite: bool = True,
    include_optimizer: bool = True,
    *later_args: Any,
    **later_options: Any,
) -> None:
    save_format = [*later_args, later_options.get("save_format")][0]
    _plain_save_model(model, filepath, overwrite, include_optimizer, save_format or "h5")


@amends("saving.saving_api:load_model")
def _load_model(
    original: Any, filepath: Any, custom_objects: Any = None, compile: bool = True
) -> Any:
    return _before_keras_3_formats("load_model")(filepath, custom_objects, compile)


@amends("saving.legacy.hdf5_format:load_model_from_hdf5|saving.hdf5_format:load_model_from_hdf5")
def _restore_a_custom_optimizer(original: Any, file: Any, *args: Any, **kwargs: Any) -> Any:
    """One that only defines `get_updates` has no slots until the training step is built."""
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
def _save_weights(original: Any, *args: Any, **kwargs: Any) -> Any:
    return _before_keras_3_formats("save_weights")(*args, **kwargs)


@amends("saving.saving_api:load_weights")
def _load_weights(original: Any, *args: Any, **kwargs: Any) -> Any:
    return _before_keras_3_formats("load_weights")(*args, **kwargs)


@amends("engine.training:Model.to_yaml")
def _to_yaml(original: Any, self: Any, **options: Any) -> str:
    import yaml

    return yaml.safe_dump(json.loads(self.to_json()), **options)


@amends("models:model_from_yaml")
def _from_yaml(original: Any, yaml_string: str, custom_objects: Any = None) -> Any:
    """Keras dropped this because its loader ran code. Tuples are all that a model needs."""
    import yaml

    loader: Any = type("TupleLoader", (yaml.SafeLoader,), {})
    loader.add_constructor(
        "tag:yaml.org,2002:python/tuple", lambda self, node: self.construct_sequence(node, True)
    )
    config = yaml.load(yaml_string, loader)
    return keras.models.model_from_json(json.dumps(config), custom_objects)
