"""Under eager execution `fit` and its kin are today's, which read their arguments otherwise."""

from __future__ import annotations

from typing import Any

import numpy as np

from tfcompat.adapters.wrapping import by_name
from tfcompat.backend import nest, private, root, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.companions.keras.training import OVERRULED
from tfcompat.core.patching import Function
from tfcompat.types import Dataset, DatasetIterator, Model, Structure

_MODEL = "engine.training:Model"
_weights_of = source("engine.training_utils_v1:standardize_weights")


def as_arrays(data: Structure, count: int) -> Structure:
    """A list holds the model's `count` inputs, unless its items are numbers."""
    if isinstance(data, dict):
        return {name: _as_array(each) for name, each in data.items()}
    if not isinstance(data, (list, tuple)) or not data:
        return _as_array(data)
    if np.isscalar(data[0]) or (count == 1 and len(data) > 1 and isinstance(data[0], list)):
        return np.asarray(data)
    return type(data)(map(_as_array, data)) if type(data) in (list, tuple) else data


def _as_array(data: Structure) -> Structure:
    if hasattr(data, "toarray"):
        return data.toarray()
    is_plain = isinstance(data, list) and not any(map(tf.is_tensor, data))
    return np.asarray(data) if is_plain or hasattr(data, "iloc") else data


def are_arrays(data: object) -> bool:
    return all(isinstance(each, np.ndarray) for each in nest.flatten(data))


def fixed_batch_size(model: Model) -> int | None:
    shape = keras.backend.int_shape(model.inputs[0]) if model.inputs else None
    is_inferred = not getattr(model, "_has_explicit_input_shape", True)
    return shape[0] if shape and not is_inferred else None


def _weigh_classes(model: Model, given: dict[str, Any]) -> None:
    """Sample weights overrule class weights, which count only as a dictionary for each output."""
    by_class, targets = given.pop("class_weight", None), given.get("y")
    if not isinstance(by_class, (dict, list)):
        return
    if given.get("sample_weight") is not None:
        tf.logging.warning(OVERRULED)
        return
    if not are_arrays(targets):
        given["class_weight"] = by_class if isinstance(by_class, dict) else None
        return
    names = model.output_names or ["output_1"]

    def in_order(values: Structure) -> list[Structure]:
        if isinstance(values, dict) and set(values) & set(names):
            return [values.get(name) for name in names]
        return list(values) if isinstance(values, (list, tuple)) else [values]

    weights = [
        _weights_of(y, None, each) if isinstance(each, dict) else np.ones(len(y), "float32")
        for y, each in zip(in_order(targets), in_order(by_class))
    ]
    given["sample_weight"] = weights if len(weights) > 1 else weights[0]


def _standardize(original: Function, self: Model, *args: object, **kwargs: object) -> object:
    """In eager code, Keras now reads lists, class weights and `steps` differently."""
    given = by_name(original, (self, *args), kwargs)
    del given["self"]
    counts = len(self.inputs or ()), len(self.outputs or ()), len(self.outputs or ())
    parts = [name for name in ("x", "y", "sample_weight") if name in given]
    if any(map(keras.backend.is_sparse, self.inputs or ())):
        return original(self, **given)
    given.update({name: as_arrays(given[name], counts[name != "x"]) for name in parts})
    if isinstance(given.get("validation_data"), (list, tuple)):
        given["validation_data"] = tuple(map(as_arrays, given["validation_data"], counts))
    _weigh_classes(self, given)
    steps = given.get("steps") or given.get("steps_per_epoch")
    is_whole = steps and not given.get("batch_size") and not given.get("validation_split")
    if is_whole and are_arrays(given.get("x")) and not given.get("_use_cached_eval_dataset"):
        # Each step took all the samples.
        batch = [given.pop(name, None) for name in ("x", "y", "sample_weight")]
        batch = [tuple(each) if type(each) is list else each for each in batch if each is not None]
        given["x"] = tf.data.Dataset.from_tensors(tuple(batch)).repeat()
    elif isinstance(given.get("x"), private.OwnedIterator) and steps:
        given["x"] = _without_reading_ahead(given["x"])
    elif are_arrays(given.get("x")) and "_on_batch" not in original.__name__:
        given["batch_size"] = given.get("batch_size") or fixed_batch_size(self)
    return original(self, **given)


def _without_reading_ahead(iterator: DatasetIterator) -> Dataset:
    """Keras would treat it as a generator, and drop the batches that it has fetched early."""
    options = tf.data.Options()
    options.experimental_optimization.apply_default_optimizations = False
    if hasattr(options, "autotune"):
        options.autotune.enabled = False
    batches = root.data.Dataset.from_generator(
        lambda: iterator, output_signature=iterator.element_spec
    )
    return batches.with_options(options)


for _name in "fit evaluate predict train_on_batch test_on_batch predict_on_batch".split():
    amends(f"{_MODEL}.{_name}")(_standardize)
