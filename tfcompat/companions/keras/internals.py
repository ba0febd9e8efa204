"""Keras's private names, looked up on first use in whichever module now has them."""

from __future__ import annotations

from types import ModuleType
from typing import Any, Iterable

from tfcompat.companions.keras.home import source
from tfcompat.names.rows import spread
from tfcompat.types import Layer

# "{}" stands for the name.
_HOMES = spread(
    {
        "Network": "engine.training:Model",
        """batch_shuffle check_array_lengths check_loss_and_target_compatibility check_num_samples
        standardize_class_weights standardize_input_data standardize_sample_weights
        standardize_single_array
        standardize_weights""": "engine.training_utils_v1:{} engine.training_utils:{}",
        "make_2d": "layers.locally_connected.locally_connected_utils:{} layers.local:{}",
        "unique_layer_name": "backend:unique_object_name",
        "Node": "engine.node:{}",
        "ReductionV2": "utils.losses_utils:{}",
        "constant_value smart_cond": "utils.control_flow_util:{}",
        "optimizer_v2": "optimizers.legacy optimizers.optimizer_v2 optimizer_v2",
        "Conv": "layers.convolutional.base_conv:{} layers.convolutional:{}",
        "SeparableConv": "layers.convolutional.base_separable_conv:{} layers.convolutional:{}",
        """load_attributes_from_hdf5_group preprocess_weights_for_loading
        save_attributes_to_hdf5_group""": "saving.legacy.hdf5_format:{} saving.hdf5_format:{}",
        **{
            f"layers_{name}": f"legacy_tf_layers.{name}"
            for name in ("base", "convolutional", "core", "normalization", "pooling")
        },
        **{
            f"{kind}Pooling{n}D": f"layers.pooling.base_{file}pooling{n}d:{{}} layers.pooling:{{}}"
            for kind, file in (("", ""), ("Global", "global_"))
            for n in (1, 2, 3)
        },
    }
)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return source(*_HOMES[name].replace("{}", name).split())


class _Layers(list):  # type: ignore[type-arg]
    """These functions took a list of layers, and from Keras 2.7 on take a model."""

    layers = property(list)
    _trainable_weights = _non_trainable_weights = property(lambda self: [])

    def _flatten_layers(self) -> list[Layer]:
        return list(self)


def _hdf5_format() -> ModuleType:
    return source("saving.legacy.hdf5_format", "saving.hdf5_format")


def save_weights_to_hdf5_group(f: object, layers: Iterable[Layer]) -> None:
    _hdf5_format().save_weights_to_hdf5_group(f, _Layers(layers))


def load_weights_from_hdf5_group(f: object, layers: Iterable[Layer]) -> None:
    _hdf5_format().load_weights_from_hdf5_group(f, _Layers(layers))


def load_weights_from_hdf5_group_by_name(f: object, layers: Iterable[Layer]) -> None:
    _hdf5_format().load_weights_from_hdf5_group_by_name(f, _Layers(layers))
