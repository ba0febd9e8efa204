"""`multi_gpu_model`, which shares out each batch among copies of a model."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import nest, root, tf
from tfcompat.companions.keras.home import keras
from tfcompat.types import Layer, Tensor


def _get_available_devices() -> list[str]:
    if tf.executing_eagerly():
        return [device.name for device in root.config.list_logical_devices()]
    return [device.name for device in keras.backend.get_session().list_devices()]


def _normalize_device_name(name: str) -> str:
    return "/" + name.lower().rpartition("device:")[2]


def _share(data: Tensor, i: int, parts: int) -> Tensor:
    """One of the equal parts of a batch. The last also gets what is left over."""
    size = tf.shape(data)[0] // parts
    return data[i * size : None if i == parts - 1 else (i + 1) * size]


def multi_gpu_model(
    model: Layer, gpus: int | Sequence[int], cpu_merge: bool = True, cpu_relocation: bool = False
) -> Layer:
    """A model that runs `model` on a part of the batch on each GPU, and joins the results."""
    ids = list(gpus if isinstance(gpus, Sequence) else range(gpus))
    if len(ids) < 2:
        raise ValueError(f"multi_gpu_model needs at least two GPUs, but got `gpus={gpus}`.")
    present = [_normalize_device_name(name) for name in _get_available_devices()]
    absent = [f"/gpu:{each}" for each in ids if f"/gpu:{each}" not in present]
    if absent:
        raise ValueError(f"`gpus={gpus}` needs {absent}, but this machine has only {present}.")
    if cpu_relocation:
        with tf.device("/cpu:0"):
            model = keras.models.clone_model(model)

    results = []
    for at, gpu in enumerate(ids):
        with tf.device(f"/gpu:{gpu}"), tf.name_scope(f"replica_{gpu}"):
            which = {"i": at, "parts": len(ids)}
            shares = [
                keras.layers.Lambda(_share, tuple(each.shape.as_list()[1:]), arguments=which)(each)
                for each in model.inputs
            ]
            results.append(nest.flatten(model(shares if len(shares) > 1 else shares[0])))

    # The outputs keep their names, so that losses can be given by name. Equal ones get numbers.
    names = model.output_names
    with tf.device("/cpu:0" if cpu_merge else f"/gpu:{ids[0]}"):
        joined = []
        for at, (name, parts) in enumerate(zip(names, zip(*results))):
            number = f"_{names[: at + 1].count(name)}" if names.count(name) > 1 else ""
            joined.append(keras.layers.concatenate(list(parts), axis=0, name=name + number))
        return keras.Model(model.inputs, joined)
