"""What callbacks are told under eager execution, where Keras now keeps running means only."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Dict, Optional

import numpy as np

from tfcompat.adapters.wrapping import by_name
from tfcompat.backend import dataset_ops, nest, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.eager_data import are_arrays, fixed_batch_size
from tfcompat.companions.keras.home import keras
from tfcompat.companions.keras.training import metric_name
from tfcompat.core.patching import Function
from tfcompat.types import Callback, Metric

_Logs = Optional[Dict[str, Any]]
_SOURCES_OF_BATCHES = (dataset_ops.DatasetV2, keras.utils.Sequence, Iterator)
_MODEL = "engine.training:Model"


class _Batches:
    """Each batch's loss and size, from how the totals of the running mean grow."""

    def __init__(self) -> None:
        self.losses: list[float] = []
        self.size, self._total, self._count = 0, 0.0, 0

    def note(self, mean: Metric) -> None:
        total, count = float(mean.total.numpy()), int(mean.count.numpy())
        if count <= self._count:
            self._total, self._count = 0.0, 0
        self.size = count - self._count
        self.losses.append((total - self._total) / max(self.size, 1))
        self._total, self._count = total, count


@amends("callbacks:CallbackList.on_train_batch_end", "callbacks:CallbackList.on_test_batch_end")
def _note_the_batch(original: Function, self: Callback, batch: int, logs: _Logs = None) -> None:
    """In eager code Keras now keeps only a running mean, and callbacks got each batch's loss."""
    means = getattr(getattr(self.model, "compiled_loss", None), "metrics", None)
    if means and tf.executing_eagerly():
        state = vars(self.model)
        if batch == 0 or "_batches" not in state:
            state["_batches"] = _Batches()
        state["_batches"].note(means[0])
    original(self, batch, logs)


@amends("callbacks:Callback.on_train_batch_begin")
def _number_the_batch(original: Function, self: Callback, batch: int, logs: _Logs = None) -> None:
    """`on_batch_begin` got the batch's number and size, which eager Keras now leaves out."""
    params = getattr(self, "params", None) or {}
    samples, size = params.get("samples"), params.get("batch_size")
    size = min(size, samples - batch * size) if samples and size else 1
    original(self, batch, logs if logs else {"batch": batch, "size": size})


@amends("callbacks:Callback.on_train_batch_end")
def _tell_the_batchs_loss(
    original: Function, self: Callback, batch: int, logs: _Logs = None
) -> None:
    """`on_batch_end` got the batch's own loss, where eager Keras now gives the running mean."""
    batches = getattr(getattr(self, "model", None), "_batches", None)
    if batches and logs and "batch" not in logs:
        logs = {"batch": batch, "size": batches.size, **logs, "loss": batches.losses[-1]}
    original(self, batch, logs)


@amends(f"{_MODEL}.evaluate")
def _average_over_steps(
    original: Function, self: keras.Model, *args: object, **kwargs: object
) -> object:
    """In `evaluate`, each batch of a dataset or generator counted the same, whatever its size."""
    vars(self).pop("_batches", None)
    result = original(self, *args, **kwargs)
    data, batches = args[0] if args else kwargs.get("x"), vars(self).pop("_batches", None)
    if batches is None or not isinstance(data, _SOURCES_OF_BATCHES):
        return result
    loss = float(np.mean(batches.losses))
    if isinstance(result, dict):
        return {**result, "loss": loss}
    return [loss, *result[1:]] if isinstance(result, list) else loss


@amends(f"{_MODEL}.metrics_names")
def _name_metrics_before_any_step(original: Function, self: keras.Model) -> list[str]:
    """`metrics_names` was filled by `compile`, and in eager code now only by the first step."""
    if not self._is_compiled or self.compiled_loss is None or self.compiled_loss._built:
        return original(self)
    outputs = self.output_names or [""]
    names = ["loss", *(f"{output}_loss" for output in outputs if len(outputs) > 1)]
    given = self.compiled_metrics._user_metrics, self.compiled_metrics._user_weighted_metrics
    for output in outputs:
        prefix = f"{output}_" if len(outputs) > 1 else ""
        for is_weighted, metrics in enumerate(given):
            own = nest.flatten(metrics.get(output) if isinstance(metrics, dict) else metrics)
            names += [prefix + metric_name(x, bool(is_weighted)) for x in own if x is not None]
    return [*names, *original(self)]


@amends(f"{_MODEL}.fit")
def _note_the_settings(
    original: Function, self: keras.Model, *args: object, **kwargs: object
) -> object:
    """`fit` told its callbacks the batch size, sample count and metrics, which we note here."""
    given = by_name(original, (self, *args), kwargs)
    split = given.get("validation_split") or 0
    validates = bool(split) or given.get("validation_data") is not None
    names = self.metrics_names
    settings = {"batch_size": None, "samples": given.get("steps_per_epoch")}
    if are_arrays(given.get("x")) and not settings["samples"]:
        samples = int(len(nest.flatten(given["x"])[0]) * (1 - split))
        size = given.get("batch_size") or fixed_batch_size(self) or 32
        settings = {"batch_size": size, "samples": samples}
    metrics = names + [f"val_{name}" for name in names if validates]
    vars(self)["_fit_settings"] = {**settings, "do_validation": validates, "metrics": metrics}
    try:
        return original(self, *args, **kwargs)
    finally:
        del vars(self)["_fit_settings"]


@amends("callbacks:CallbackList.set_params")
def _tell_the_settings(original: Function, self: Callback, params: dict[str, Any]) -> None:
    """A callback's `params` held the batch size, the sample count and the names of metrics."""
    original(self, {**getattr(getattr(self, "model", None), "_fit_settings", {}), **params})
