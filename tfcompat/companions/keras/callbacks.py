"""Callbacks that now stop at another epoch, keep other weights or write other columns."""

from __future__ import annotations

from typing import Any, Callable, Dict, Optional

import numpy as np

from tfcompat.companions.keras.amendments import amends, overriding
from tfcompat.types import Callback

_Logs = Optional[Dict[str, Any]]


def _only_accuracy_rises(
    original: Callable[..., None], self: Callback, *args: object, **kwargs: object
) -> None:
    """By default, `EarlyStopping` expected a quantity to rise only if its name held "acc"."""
    original(self, *args, **kwargs)
    mode = args[4] if len(args) > 4 else kwargs.get("mode")
    if mode not in ("min", "max"):
        rises = "acc" in self.monitor
        self.monitor_op = np.greater if rises else np.less
        self.min_delta = abs(self.min_delta) * (1 if rises else -1)


def _start_from_the_baseline(
    original: Callable[..., None], self: Callback, logs: _Logs = None
) -> None:
    """`EarlyStopping` began with its `baseline` as the best score, and kept earlier weights."""
    kept = self.best_weights
    original(self, logs)
    self.best_weights = kept
    if self.baseline is not None:
        self.best = self.baseline


def _restore_on_stopping(
    original: Callable[..., None], self: Callback, epoch: int, logs: _Logs = None
) -> None:
    """`EarlyStopping` could stop in any epoch, and restored the best weights as it stopped."""
    score = self.get_monitor_value(logs)
    if score is None or epoch < getattr(self, "start_from_epoch", 0):
        return
    if self.monitor_op(score - self.min_delta, self.best):
        self.best, self.best_epoch, self.wait = score, epoch, 0
        self.best_weights = self.model.get_weights() if self.restore_best_weights else None
        return
    self.wait += 1
    if self.wait < self.patience:
        return
    self.stopped_epoch, self.model.stop_training = epoch, True
    if self.restore_best_weights and self.best_weights is not None:
        if self.verbose > 0:
            print("Restoring model weights from the end of the best epoch.")
        self.model.set_weights(self.best_weights)


def _keep_the_last_weights(
    original: Callable[..., None], self: Callback, logs: _Logs = None
) -> None:
    """`EarlyStopping` now also restores the best weights after a run that it did not stop."""
    if self.verbose > 0 and self.stopped_epoch > 0:
        print(f"Epoch {self.stopped_epoch + 1:05d}: early stopping")


def _log_only_what_there_is(
    original: Callable[..., None], self: Callback, epoch: int, logs: _Logs = None
) -> None:
    """`CSVLogger` now adds empty validation columns to a run that has no validation."""
    if self.keys is None:
        self.keys = sorted(logs or {})
    original(self, epoch, logs)


stopping_as_before = overriding(
    __init__=_only_accuracy_rises,
    on_train_begin=_start_from_the_baseline,
    on_epoch_end=_restore_on_stopping,
    on_train_end=_keep_the_last_weights,
)
without_empty_columns = overriding(on_epoch_end=_log_only_what_there_is)


@amends("callbacks:BaseLogger.on_batch_end")
def _sum_in_double_precision(
    original: Callable[..., None], self: Callback, batch: int, logs: _Logs = None
) -> None:
    """`BaseLogger` summed losses as float64, which NumPy 2 would now leave as float32."""
    original(
        self, batch, {**logs, "loss": np.float64(logs["loss"])} if logs and "loss" in logs else logs
    )
