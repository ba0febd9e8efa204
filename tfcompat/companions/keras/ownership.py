"""A layer of `tf.layers`, or a cell, owns the layers and variables in its attributes.

Later releases look only at what it adds itself, which leaves a `DropoutWrapper` no variables.
Unlike Keras's own layers, it does not wrap lists or add to a checkpoint.
"""

from __future__ import annotations

from typing import Callable

from tfcompat.backend import features, tf
from tfcompat.companions.keras.amendments import add, amends
from tfcompat.companions.keras.home import keras
from tfcompat.core.patching import Function


@amends("legacy_tf_layers.base:Layer.__setattr__")
def _own_what_is_assigned(
    original: Function, self: keras.layers.Layer, name: str, value: object
) -> None:
    """A layer of `tf.layers`, or a cell, owned the layers and variables in its attributes."""
    original(self, name, value)
    if isinstance(value, keras.layers.Layer) and value is not self:
        if _add_once(self, features.KERAS_SUBLAYERS, value) and hasattr(
            value, "_use_resource_variables"
        ):
            value._use_resource_variables = True
    elif isinstance(value, tf.Variable):
        lists = "_trainable_weights", "_non_trainable_weights"
        if not any(value is each for key in lists for each in vars(self).get(key, ())):
            _add_once(self, lists[0 if value.trainable else 1], value)


class _Sublayers:
    """Subclasses appended to `self._layers`. One that assigns that name keeps its own list."""

    def __get__(self, layer: object, owner: type) -> object:
        if layer is None:  # Keras does not track what is assigned to a name that the class has.
            raise AttributeError("_layers")
        return vars(layer).setdefault(features.KERAS_SUBLAYERS, [])


if features.KERAS_SUBLAYERS != "_layers":
    add("engine.training:Model", _layers=_Sublayers())


@amends("backend:name_scope")
def _allow_no_name(original: Callable[[str], object], name: str | None) -> object:
    """A layer could set its `_name` to None, and then made its ops outside every scope."""
    return tf.name_scope(None) if name is None else original(name)


def _add_once(layer: keras.layers.Layer, key: str, value: object) -> bool:
    """The list may not exist yet, since a subclass can assign before it calls `__init__`."""
    owned = vars(layer).setdefault(key, [])
    is_new = not any(value is each for each in owned)
    if is_new:
        owned.append(value)
    return is_new
