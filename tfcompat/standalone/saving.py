"""The HDF5 files of Keras 2.2.4: weights are read and written here, and whole models written."""

from __future__ import annotations

import contextlib
import json
import os
import warnings
from typing import Any, ContextManager, Sequence

import numpy as np

from tfcompat.names.keras import OLD_METRIC_NAMES
from tfcompat.names.standalone_keras import VERSION
from tfcompat.standalone import configs
from tfcompat.standalone.home import K, source, tf
from tfcompat.types import Array, Layer, Model, Variable

WRITER = {"keras_version": VERSION, "backend": "tensorflow"}
_hdf5 = source("saving.legacy.hdf5_format", "saving.hdf5_format", "engine.saving")


def opened(file: Any, mode: str) -> ContextManager[Any]:
    import h5py

    return contextlib.nullcontext(file) if isinstance(file, h5py.Group) else h5py.File(file, mode)


def may_write(file: Any, overwrite: bool) -> bool:
    is_there = isinstance(file, (str, os.PathLike)) and os.path.isfile(file)
    return overwrite or not is_there or source("utils.io_utils:ask_to_proceed_with_overwrite")(file)


def as_json(value: object, **options: Any) -> str:
    def plain(each: Any) -> object:
        if hasattr(each, "get_config"):
            return configs.serialize(each)
        if isinstance(each, (np.ndarray, np.generic)):
            return each.tolist()
        if isinstance(each, (tf.Dimension, tf.DType)):
            return each.name if isinstance(each, tf.DType) else each.value
        if callable(each):
            return OLD_METRIC_NAMES.get(each.__name__, each.__name__)
        raise TypeError(f"Not JSON serializable: {each!r}")

    return json.dumps(value, default=plain, **options)


def text(value: str | bytes) -> str:
    return value.decode() if isinstance(value, bytes) else value


def _write(group: Any, weights: Sequence[Variable]) -> None:
    names: list[str] = []
    for weight, value in zip(weights, K.batch_get_value(weights)):
        names.append(f"{weight.name}_{len(names)}" if weight.name in names else weight.name)
        group[names[-1]] = value
    _write_names(group, "weight_names", names)


def _write_names(group: Any, attribute: str, names: Sequence[str]) -> None:
    """Keras 2.2.4 reads only strings of a fixed length."""
    fixed = np.array([name.encode() for name in names], "S")
    _hdf5.save_attributes_to_hdf5_group(group, attribute, fixed)


def _names(group: Any, attribute: str) -> list[str]:
    """A list that is too long for one attribute is spread over numbered ones."""
    keys = [attribute, *(f"{attribute}{at}" for at in range(len(group.attrs)))]
    return [text(name) for key in keys for name in group.attrs.get(key, ())]


def read(group: Any) -> list[Array]:
    return [group[name][()] for name in _names(group, "weight_names")]


def save_weights_to_hdf5_group(f: Any, layers: Sequence[Layer]) -> None:
    _write_names(f, "layer_names", [layer.name for layer in layers])
    f.attrs.update({key: value.encode() for key, value in WRITER.items()})
    for layer in layers:
        _write(f.require_group(layer.name), layer.weights)


def _paired(f: Any, name: str, layer: Layer, reshape: bool, skips: bool = False) -> list[Any]:
    """Each weight of the layer, with its value from the group `name`."""
    version, backend = text(f.attrs.get("keras_version", "1")), text(f.attrs.get("backend", ""))
    values = read(f[name])
    # tf.keras would transpose any kernel of a convolution that does not fit.
    if version == "1" or backend == "theano" or not type(layer).__name__.startswith("Conv"):
        values = _hdf5.preprocess_weights_for_loading(layer, values, version, backend or None)
    problems, pairs = [], []
    if len(values) != len(layer.weights):
        problems.append(f"has {len(layer.weights)} weights, but the file has {len(values)}")
    for weight, value in [] if problems else zip(layer.weights, values):
        shape = K.int_shape(weight)
        if value.shape == shape or (reshape and value.size == np.prod(shape)):
            pairs.append((weight, value.reshape(shape)))
        else:
            problems.append(f"has a weight of shape {shape}, but the file has {value.shape}")
    for problem in problems:
        if not skips:
            raise ValueError(f"Layer {layer.name!r} {problem}.")
        warnings.warn(f"Skipping weights: layer {layer.name!r} {problem}.", stacklevel=4)
    return pairs


def load_weights_from_hdf5_group(f: Any, layers: Sequence[Layer], reshape: bool = False) -> None:
    layers = [layer for layer in layers if layer.weights]
    names = [name for name in _names(f, "layer_names") if _names(f[name], "weight_names")]
    if len(names) != len(layers):
        raise ValueError(
            f"The file has weights for {len(names)} layers, but the model has {len(layers)}."
        )
    K.batch_set_value([pair for each in zip(names, layers) for pair in _paired(f, *each, reshape)])


def load_weights_from_hdf5_group_by_name(
    f: Any, layers: Sequence[Layer], skip_mismatch: bool = False, reshape: bool = False
) -> None:
    names = set(_names(f, "layer_names"))
    found = [_paired(f, x.name, x, reshape, skip_mismatch) for x in layers if x.name in names]
    K.batch_set_value([pair for pairs in found for pair in pairs])


def save_model(
    model: Model, filepath: Any, overwrite: bool = True, include_optimizer: bool = True
) -> None:
    if not may_write(filepath, overwrite):
        return
    attributes = {**WRITER, "model_config": as_json(configs.serialize(model))}
    optimizer = getattr(model, "optimizer", None) if include_optimizer else None
    if type(optimizer).__name__ == "TFOptimizer":
        warnings.warn("An optimizer of tf.train is not saved with the model.", stacklevel=2)
        optimizer = None
    if optimizer is not None:
        settings = "loss", "metrics", "sample_weight_mode", "loss_weights"
        training = {name: getattr(model, name) for name in settings}
        attributes["training_config"] = as_json({"optimizer_config": optimizer, **training})
    with opened(filepath, "w") as file:
        file.attrs.update({key: value.encode() for key, value in attributes.items()})
        save_weights_to_hdf5_group(file.create_group("model_weights"), model.layers)
        if optimizer is not None and optimizer.weights:
            _write(file.create_group("optimizer_weights"), optimizer.weights)
