"""What a step of `fit` and its kin feeds to a model, and updates, under eager execution."""

from __future__ import annotations

import threading
from typing import Any, Iterator

from tfcompat.backend import nest, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.companions.keras.networks import inner_layers_that_update, is_frozen
from tfcompat.core.patching import Function
from tfcompat.types import Structure

_MODEL = "engine.training:Model"
_unpack = source("engine.data_adapter:unpack_x_y_sample_weight")


class _State(threading.local):
    # The ids of the layers whose updates do not count, while a training step is traced.
    held: set[int] | None = None


_state = _State()


def _as_column(values: object) -> object:
    is_flat = isinstance(values, tf.Tensor) and values.shape.ndims == 1
    return tf.expand_dims(values, 1) if is_flat else values


def _as_first_given(model: keras.Model, inputs: Structure) -> Structure:
    """A subclass that was first given a list has names for its inputs, and goes on getting one."""
    if model._is_graph_network or isinstance(model, keras.Sequential):
        return inputs
    if not isinstance(inputs, dict):
        inputs = list(inputs) if type(inputs) is tuple else inputs
        names = [f"input_{n + 1}" for n in range(len(nest.flatten(inputs)))]
        vars(model)["input_names"] = model.input_names or names
    elif model.input_names and set(inputs) == set(model.input_names):
        listed = [inputs[name] for name in model.input_names]
        return listed if len(listed) > 1 else listed[0]
    return inputs


@amends(*(f"{_MODEL}.{name}_step" for name in ("train", "test", "predict")))
def _feed_columns(original: Function, self: keras.Model, data: Structure) -> Structure:
    """A model's input with one number for each sample got a second axis."""
    inputs, targets, weights = _unpack(data)
    inputs = nest.map_structure(_as_column, _as_first_given(self, inputs))
    return original(self, (inputs, targets, weights))


def _updating(layer: keras.layers.Layer) -> Iterator[int]:
    yield id(layer)
    for inner in inner_layers_that_update(layer):
        yield from _updating(inner)


@amends(f"{_MODEL}.fit", f"{_MODEL}.train_on_batch")
def _note_what_is_frozen(
    original: Function, self: keras.Model, *args: object, **kwargs: object
) -> object:
    """The first training step settled which layers update their statistics, not `compile`."""
    if self.train_function is None:
        updating = set() if is_frozen(self) else set(_updating(self))
        vars(self)["_held_layers"] = {id(each) for each in self._flatten_layers()} - updating
    return original(self, *args, **kwargs)


@amends(f"{_MODEL}.train_step")
def _hold_back_updates(original: Function, self: keras.Model, data: Structure) -> Structure:
    """A layer that was frozen at the first training step did not update its statistics."""
    before = _state.held
    _state.held = None if tf.executing_eagerly() else vars(self).get("_held_layers")
    try:
        return original(self, data)
    finally:
        _state.held = before


@amends("engine.base_layer_utils:CallContext.frozen")
def _is_held_back(original: Function, self: Any) -> bool:
    """Keras now drops a layer's updates by what was frozen at `compile`, not at the first step."""
    return original(self) or id(self.layer) in (_state.held or ())
