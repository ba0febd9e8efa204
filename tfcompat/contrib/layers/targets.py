"""Target columns, which came before heads: a loss, predictions and metrics from logits."""

from __future__ import annotations

import functools
from typing import Callable, Dict, Iterable, Mapping, Tuple

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike

_Features = Mapping[str, TensorLike]
# From predictions, labels and perhaps `weights`, to a value and its update.
_Metric = Callable[..., Tuple[Tensor, Tensor]]
_Results = Dict[str, Tuple[Tensor, Tensor]]


class ProblemType:
    UNSPECIFIED, CLASSIFICATION, LINEAR_REGRESSION, LOGISTIC_REGRESSION = range(4)


def _as_column(target: Tensor) -> Tensor:
    return tf.cast(target[:, None] if len(target.shape) == 1 else target, tf.float32)


class _Target:
    problem_type: int

    def __init__(self, width: int, label_name: str | None, weight_column_name: str | None) -> None:
        self.num_label_columns = width
        self.label_name, self.weight_column_name = label_name, weight_column_name

    def _losses(self, logits: Tensor, target: Tensor) -> Tensor:
        raise NotImplementedError

    def get_weight_tensor(self, features: _Features) -> Tensor | None:
        if not self.weight_column_name:
            return None
        return tf.reshape(tf.cast(features[self.weight_column_name], tf.float32), [-1])

    def _weighted_losses(self, logits: Tensor, target: Tensor, weights: Tensor | None) -> Tensor:
        losses = self._losses(
            logits, target[self.label_name] if isinstance(target, dict) else target
        )
        return losses if weights is None else tf.reshape(losses, [-1]) * weights

    def training_loss(
        self, logits: Tensor, target: Tensor, features: _Features, name: str = "training_loss"
    ) -> Tensor:
        """The weighted losses, divided by their number."""
        weights = self.get_weight_tensor(features)
        return tf.reduce_mean(self._weighted_losses(logits, target, weights), name=name)

    def loss(self, logits: Tensor, target: Tensor, features: _Features) -> Tensor:
        """The weighted losses, divided by the sum of the weights."""
        weights = self.get_weight_tensor(features)
        losses = self._weighted_losses(logits, target, weights)
        if weights is None:
            return tf.reduce_mean(losses, name="loss")
        return tf.truediv(tf.reduce_sum(losses), tf.reduce_sum(weights), name="loss")

    def _measure(
        self, metric: _Metric, predictions: Tensor, labels: Tensor, features: _Features
    ) -> tuple[Tensor, Tensor]:
        weights = self.get_weight_tensor(features)
        options = {} if weights is None else {"weights": weights}
        return metric(predictions, tf.cast(labels, predictions.dtype), **options)


class _Regression(_Target):
    problem_type = ProblemType.LINEAR_REGRESSION

    def _losses(self, logits: Tensor, target: Tensor) -> Tensor:
        target = _as_column(target)
        logits.shape.assert_is_compatible_with(target.shape)
        return tf.square(logits - target)

    def logits_to_predictions(self, logits: Tensor, proba: bool = False) -> Tensor:
        return tf.squeeze(logits, [1]) if self.num_label_columns == 1 else logits

    def get_eval_ops(
        self,
        features: _Features,
        logits: Tensor,
        labels: Tensor,
        metrics: Mapping[str, _Metric] | None = None,
    ) -> _Results:
        results = {"loss": tf.metrics.mean(self.loss(logits, labels, features))}
        for name, metric in (metrics or {}).items():
            results[name] = self._measure(
                metric, self.logits_to_predictions(logits), labels, features
            )
        return results


class _Classes(_Target):
    problem_type = ProblemType.CLASSIFICATION

    def _losses(self, logits: Tensor, target: Tensor) -> Tensor:
        if self.num_label_columns == 1:
            return tf.nn.sigmoid_cross_entropy_with_logits(labels=_as_column(target), logits=logits)
        if not target.dtype.is_integer:
            raise ValueError(f"The classes must be integers, not {target.dtype}.")
        classes = tf.squeeze(target, [1]) if len(target.shape) == 2 else target
        return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=classes, logits=logits)

    def logits_to_predictions(self, logits: Tensor, proba: bool = False) -> Tensor:
        if self.num_label_columns == 1:
            logits = tf.pad(logits, [[0, 0], [1, 0]])
        return tf.nn.softmax(logits) if proba else tf.argmax(logits, 1)

    def get_eval_ops(
        self,
        features: _Features,
        logits: Tensor,
        labels: Tensor,
        metrics: Mapping[str | tuple[str, str], _Metric] | None = None,
    ) -> _Results:
        """A metric gets the classes, unless its key is `(name, "probabilities")`."""
        results = {"loss": tf.metrics.mean(self.loss(logits, labels, features))}
        if self.num_label_columns == 1:
            for name, metric in get_default_binary_metrics_for_eval([0.5]).items():
                results[name] = metric(tf.sigmoid(logits), tf.cast(labels, tf.float32))
        for key, metric in [("accuracy", _accuracy)] if metrics is None else metrics.items():
            pair = (key, "classes") if isinstance(key, str) else key
            if not isinstance(pair, tuple) or pair[1:] not in [("classes",), ("probabilities",)]:
                raise ValueError(f"{key!r} is no name, alone or with 'classes' or 'probabilities'.")
            predictions = self.logits_to_predictions(logits, pair[1] == "probabilities")
            results[pair[0]] = self._measure(metric, predictions, labels, features)
        return results


class _Margin(_Classes):
    def _losses(self, logits: Tensor, target: Tensor) -> Tensor:
        problem = "The target must have the shape [batch_size] or [batch_size, 1]."
        with tf.control_dependencies([tf.Assert(tf.rank(target) <= 2, [problem])]):
            signs = 2 * tf.cast(tf.reshape(target, [tf.shape(target)[0], 1]), tf.float32) - 1
        logits.shape.assert_is_compatible_with(signs.shape)
        return tf.nn.relu(1 - signs * logits)

    def logits_to_predictions(self, logits: Tensor, proba: bool = False) -> Tensor:
        if proba:
            raise ValueError("A support vector machine gives no probabilities.")
        return super().logits_to_predictions(logits)


def regression_target(
    label_name: str | None = None, weight_column_name: str | None = None, label_dimension: int = 1
) -> _Regression:
    """A target of numbers, with a squared error."""
    return _Regression(label_dimension, label_name, weight_column_name)


def multi_class_target(
    n_classes: int, label_name: str | None = None, weight_column_name: str | None = None
) -> _Classes:
    """A target of classes, with a cross entropy. Two classes share one logit."""
    if n_classes < 2:
        raise ValueError(f"n_classes must be at least 2, not {n_classes}.")
    return _Classes(1 if n_classes == 2 else n_classes, label_name, weight_column_name)


def binary_svm_target(
    label_name: str | None = None, weight_column_name: str | None = None
) -> _Margin:
    """A target of two classes, with a hinge loss."""
    return _Margin(1, label_name, weight_column_name)


def _accuracy(
    predictions: Tensor, labels: Tensor, weights: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    return tf.metrics.accuracy(labels, predictions, weights)


def _at_threshold(
    kind: str, threshold: float, predictions: Tensor, labels: Tensor, weights: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    if kind == "accuracy":
        return _accuracy(tf.cast(predictions >= threshold, tf.float32), labels, weights)
    measure = getattr(tf.metrics, f"{kind}_at_thresholds")
    value, update = measure(labels, predictions, [threshold], _as_floats(weights))
    return tf.squeeze(value), update


def _as_floats(weights: Tensor | None) -> Tensor | None:
    return None if weights is None else tf.cast(weights, tf.float32)


def get_default_binary_metrics_for_eval(thresholds: Iterable[float]) -> dict[str, _Metric]:
    """The usual metrics for the probabilities of one class, by name."""
    metrics: dict[str, _Metric] = {
        "labels/prediction_mean": lambda scores, _, weights=None: tf.metrics.mean(scores, weights),
        "labels/actual_target_mean": lambda _, labels, weights=None: tf.metrics.mean(
            labels, weights
        ),
        "auc": lambda scores, labels, weights=None: tf.metrics.auc(
            labels, scores, _as_floats(weights)
        ),
    }
    metrics["accuracy/baseline_target_mean"] = metrics["labels/actual_target_mean"]
    for threshold in thresholds:
        for kind, side in [("accuracy", ""), ("precision", "positive_"), ("recall", "positive_")]:
            name = f"{kind}/{side}threshold_{threshold:f}_mean"
            metrics[name] = functools.partial(_at_threshold, kind, threshold)
    return metrics
