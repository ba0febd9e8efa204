"""An estimator for a model of one's own that predicts a probability."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.contrib.learn.estimator import Estimator
from tfcompat.contrib.learn.mode_keys import ModeKeys
from tfcompat.contrib.learn.model_fn import MetricKey, ModelFnOps, ProblemType
from tfcompat.contrib.learn.run_config import RunConfig
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor


def LogisticRegressor(
    model_fn: Function,
    thresholds: Sequence[float] | None = None,
    model_dir: str | None = None,
    config: RunConfig | None = None,
    feature_engineering_fn: Function | None = None,
) -> Estimator:
    """`model_fn(features, labels, mode)` returns the predictions, the loss and the training op."""

    def measured(features: Structure, labels: Tensor, mode: str, params: Structure) -> ModelFnOps:
        chances, loss, step = model_fn(features, labels, mode)
        is_scored = mode == ModeKeys.EVAL
        metrics = _metrics(labels, chances, params["thresholds"] or [0.5]) if is_scored else None
        served = ProblemType.LOGISTIC_REGRESSION, {"predictions": chances}
        return ModelFnOps(mode, chances, loss, step, metrics, {"head": served})

    params = {"thresholds": thresholds}
    return Estimator(measured, model_dir, config, params, feature_engineering_fn)


def _metrics(labels: Tensor, chances: Tensor, limits: Sequence[float]) -> dict[str, Structure]:
    metrics = {
        MetricKey.PREDICTION_MEAN: tf.metrics.mean(chances),
        MetricKey.LABEL_MEAN: tf.metrics.mean(labels),
        MetricKey.ACCURACY_BASELINE: tf.metrics.mean(labels),
        MetricKey.AUC: tf.metrics.auc(labels, chances),
    }
    for limit in limits:
        decided = tf.cast(chances >= limit, tf.float32)
        metrics[MetricKey.ACCURACY_MEAN % limit] = tf.metrics.accuracy(labels, decided)
        metrics[MetricKey.PRECISION_MEAN % limit] = tf.metrics.precision(labels, decided)
        metrics[MetricKey.RECALL_MEAN % limit] = tf.metrics.recall(labels, decided)
    return metrics
