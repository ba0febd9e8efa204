"""The configs of layers and models, in the words of Keras 2.2.4."""

from __future__ import annotations

import functools
from typing import Any, Mapping

from tfcompat.core.targets import resolve
from tfcompat.names.standalone_keras import LATER_SETTINGS
from tfcompat.standalone.home import keras
from tfcompat.standalone.utils import deserialize_keras_object, serialize_keras_object

_LATER_KEYS = ("module", "registered_name", "build_config", "compile_config", "shared_object_id")
_OLD_CLASSES = {"Functional": "Model", "L1": "L1L2", "L2": "L1L2"}
serialize = serialize_keras_object


def _without_later_settings(kind: str, config: Mapping[str, Any]) -> dict[str, Any]:
    later = f"{LATER_SETTINGS['Layer']} {LATER_SETTINGS.get(kind, '')}".split()
    return {key: value for key, value in config.items() if key not in later}


def in_old_words(node: Any) -> Any:
    if isinstance(node, list):
        return [in_old_words(each) for each in node]
    if not isinstance(node, dict):
        return node
    if "class_name" not in node or "config" not in node:
        return {key: in_old_words(value) for key, value in node.items()}
    kind, config = node["class_name"], in_old_words(node["config"])
    if kind == "function":
        return config
    if kind == "InputLayer":
        config = _without_later_settings(kind, config)
    kept = {key: value for key, value in node.items() if key not in _LATER_KEYS}
    return {**kept, "class_name": _OLD_CLASSES.get(kind, kind), "config": config}


def of_layer(layer: Any, config: Mapping[str, Any]) -> dict[str, Any]:
    stock = next(each for each in type(layer).__mro__ if "_stands_for" in vars(each))
    config = _without_later_settings(stock.__name__, config)
    if "batch_input_shape" not in config:
        config.pop("dtype", None)
    elif config.get("dtype") is None:
        config["dtype"] = keras.backend.floatx()
    return in_old_words(config)


@functools.lru_cache(maxsize=None)
def _stock_classes() -> dict[str, type]:
    view = resolve("tfcompat.standalone.keras")
    found = {**vars(view.layers), "Model": view.Model, "Sequential": view.Sequential}
    return {name: value for name, value in found.items() if isinstance(value, type)}


def known_objects(custom_objects: Mapping[str, object] | None) -> dict[str, object]:
    """As custom objects, our classes come before those of tf.keras at every depth."""
    stock = _stock_classes()
    in_scope = {name: _in_scope(name) or each for name, each in stock.items()}
    return {**in_scope, **(custom_objects or {})}


def _in_scope(name: str) -> object:
    look_up = getattr(keras.utils, "get_registered_object", keras.utils.get_custom_objects().get)
    return look_up(name)


def deserialize(
    config: Mapping[str, Any], custom_objects: Mapping[str, object] | None = None
) -> Any:
    known = known_objects(custom_objects)
    with keras.utils.custom_object_scope(known):
        return deserialize_keras_object(in_old_words(config), {}, known, "layer")
