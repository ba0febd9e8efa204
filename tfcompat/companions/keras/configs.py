"""Saves a model's architecture in the words of 1.13.1, so that it can load the file too."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.core.patching import Function
from tfcompat.types import Model

_as_tuples = source("utils.tf_utils:convert_shapes")

# Later settings, at the values that mean what 1.13.1 did.
_LATER_DEFAULTS = {"groups": 1, "keepdims": False, "optional": False, "ragged": False}
_NOISE = ("AlphaDropout", "GaussianDropout", "GaussianNoise")
_SCALING = {
    f"{family}{shape}": {"scale": scale, "mode": "fan_in", "distribution": distribution}
    for family, scale in [("He", 2.0), ("Lecun", 1.0)]
    for shape, distribution in [("Normal", "truncated_normal"), ("Uniform", "uniform")]
}
_OLD_CLASSES = {
    "Functional": "Model",
    "L1": "L1L2",
    "L2": "L1L2",
    **dict.fromkeys(_SCALING, "VarianceScaling"),
}


def _in_old_words(node: object) -> object:
    if type(node) is list:
        return list(map(_in_old_words, node))
    if not isinstance(node, dict):
        return node
    node = {key: _in_old_words(value) for key, value in node.items()}
    kind, config = node.get("class_name"), node.get("config")
    if not isinstance(kind, str) or not isinstance(config, dict):
        return node
    node.pop("shared_object_id", None)
    defaults = {"seed": None} if kind in _NOISE else _LATER_DEFAULTS if _is_stock(kind) else {}
    kept = {
        key: value for key, value in config.items() if (key, value) not in list(defaults.items())
    }
    if kind == "Functional":
        kept.pop("trainable", None)
    config = {**kept, **_SCALING.get(kind, {})}
    return {**node, "class_name": _OLD_CLASSES.get(kind, kind), "config": config}


def _is_stock(kind: str) -> bool:
    return kind == "InputLayer" or hasattr(keras.layers, kind) and kind[-2:] in ("1D", "2D", "3D")


@amends(
    "engine.training:Model._updated_config",
    "saving.legacy.saving_utils:model_metadata|saving.saving_utils:model_metadata",
)
def _describe(original: Function, *args: object, **kwargs: object) -> object:
    """A saved architecture had 1.13.1's class names and settings, which that release needs."""
    return _in_old_words(original(*args, **kwargs))


@amends("engine.sequential:Sequential.get_config")
def _list_the_added_layers(original: Function, self: Model) -> dict[str, Any]:
    """The config of a `Sequential` now lists the input layer that Keras adds, and leaves out an
    input shape that was given later.
    """
    config = original(self)
    layers = config["layers"]
    if len(layers) == len(self.layers) + 1 > 1:
        shapes = [each["config"].get("batch_input_shape") for each in layers[:2]]
        if shapes[0] == shapes[1] and layers[0]["config"]["name"] == f"{self.layers[0].name}_input":
            del layers[0]
    shape = self._build_input_shape
    if not self._is_graph_network and isinstance(shape, (tuple, tf.TensorShape)):
        config["build_input_shape"] = _as_tuples(shape)
    return config
