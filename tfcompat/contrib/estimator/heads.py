"""The heads of `tf.contrib.estimator`. They average their loss, where canned estimators sum it."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from tfcompat.backend import private, tf
from tfcompat.companions.estimator.package import api, source
from tfcompat.contrib.attributes import field, keep_arguments
from tfcompat.types import (
    EstimatorSpec,
    FeatureColumn,
    Head,
    Operation,
    Optimizer,
    SparseTensor,
    Structure,
    Tensor,
)

canned: Any = source("canned.head")
_KEYS = source("canned.metric_keys:MetricKeys")
_Spec = source("model_fn:_TPUEstimatorSpec")
_MEAN = tf.losses.Reduction.SUM_OVER_BATCH_SIZE


def multi_class_head(
    n_classes: int,
    weight_column: str | FeatureColumn | None = None,
    label_vocabulary: Sequence[str] | None = None,
    loss_reduction: str = _MEAN,
    loss_fn: Callable[..., Tensor] | None = None,
    name: str | None = None,
) -> Head:
    """A head that chooses one of three or more classes, with a softmax."""
    return canned._multi_class_head_with_softmax_cross_entropy_loss(**locals())


def binary_classification_head(
    weight_column: str | FeatureColumn | None = None,
    thresholds: Sequence[float] | None = None,
    label_vocabulary: Sequence[str] | None = None,
    loss_reduction: str = _MEAN,
    loss_fn: Callable[..., Tensor] | None = None,
    name: str | None = None,
) -> Head:
    """A head that chooses one of two classes from a single logit."""
    return canned._binary_logistic_head_with_sigmoid_cross_entropy_loss(**locals())


def regression_head(
    weight_column: str | FeatureColumn | None = None,
    label_dimension: int = 1,
    loss_reduction: str = _MEAN,
    loss_fn: Callable[..., Tensor] | None = None,
    inverse_link_fn: Callable[[Tensor], Tensor] | None = None,
    name: str | None = None,
) -> Head:
    """A head that predicts numbers, by default with a squared error."""
    return canned._regression_head(**locals())


def poisson_regression_head(
    weight_column: str | FeatureColumn | None = None,
    label_dimension: int = 1,
    loss_reduction: str = _MEAN,
    compute_full_loss: bool = True,
    name: str | None = None,
) -> Head:
    """A head that predicts counts, whose logits are the logarithms of their rates."""

    def loss(labels: Tensor, logits: Tensor) -> Tensor:
        return tf.nn.log_poisson_loss(labels, logits, compute_full_loss)

    return regression_head(weight_column, label_dimension, loss_reduction, loss, tf.exp, name)


def logistic_regression_head(
    weight_column: str | FeatureColumn | None = None,
    loss_reduction: str = _MEAN,
    name: str | None = None,
) -> Head:
    """A head that predicts a number from 0 to 1."""

    def loss(labels: Tensor, logits: Tensor) -> Tensor:
        labels = canned._assert_range(labels, 2, "Labels must lie between 0 and 1.")
        return tf.nn.sigmoid_cross_entropy_with_logits(labels=labels, logits=logits)

    return regression_head(weight_column, 1, loss_reduction, loss, tf.sigmoid, name)


def multi_label_head(
    n_classes: int,
    weight_column: str | FeatureColumn | None = None,
    thresholds: Sequence[float] | None = None,
    label_vocabulary: Sequence[str] | None = None,
    loss_reduction: str = _MEAN,
    loss_fn: Callable[..., Tensor] | None = None,
    classes_for_class_based_metrics: Sequence[int | str] | None = None,
    name: str | None = None,
) -> Head:
    """A head for examples that belong to any number of the classes."""
    if n_classes is None or n_classes < 2:
        raise ValueError(f"n_classes must be at least 2, not {n_classes}")
    if not all(0 < threshold < 1 for threshold in thresholds or ()):
        raise ValueError(f"thresholds must lie strictly between 0 and 1: {thresholds}")
    if label_vocabulary is not None and (
        not isinstance(label_vocabulary, (list, tuple)) or len(label_vocabulary) != n_classes
    ):
        raise ValueError(f"Give label_vocabulary as {n_classes} labels, in a list or a tuple.")
    if loss_fn:
        canned._validate_loss_fn_args(loss_fn)
    if loss_reduction not in set(tf.losses.Reduction.all()) - {tf.losses.Reduction.NONE}:
        raise ValueError(f"A head cannot use the loss_reduction {loss_reduction!r}")
    watched = [
        list(label_vocabulary or ()).index(each) if isinstance(each, str) else each
        for each in classes_for_class_based_metrics or ()
    ]
    if not all(0 <= each < n_classes for each in watched):
        raise ValueError(f"classes_for_class_based_metrics must be from 0 to {n_classes - 1}")
    settings = weight_column, thresholds, label_vocabulary, loss_reduction, loss_fn
    return _MultiLabelHead(n_classes, *settings, watched, name)


def train_op_for(loss: Tensor, optimizer: Optimizer | None, train_op_fn: Any) -> Operation:
    if (optimizer is None) == (train_op_fn is None):
        raise ValueError("Training needs exactly one of `optimizer` and `train_op_fn`.")
    if optimizer is None:
        return train_op_fn(loss)
    return optimizer.minimize(loss, global_step=tf.train.get_global_step())


class _MultiLabelHead(canned._Head):
    def __init__(
        self,
        n_classes: int,
        weight_column: str | FeatureColumn | None = None,
        thresholds: Sequence[float] | None = None,
        label_vocabulary: Sequence[str] | None = None,
        loss_reduction: str = _MEAN,
        loss_fn: Callable[..., Tensor] | None = None,
        classes_for_class_based_metrics: Sequence[int] | None = None,
        name: str | None = None,
    ) -> None:
        keep_arguments(locals())
        self._name = name
        self._thresholds = tuple(thresholds or ())
        self._watched_classes = tuple(classes_for_class_based_metrics or ())

    name = field("name")
    logits_dimension = field("n_classes")

    def create_loss(
        self, features: Structure, mode: str, logits: Tensor, labels: Structure
    ) -> tuple[Structure, ...]:
        logits = tf.convert_to_tensor(logits)
        labels = canned._check_dense_labels_match_logits_and_reshape(
            self._indicators(labels), logits, self._n_classes
        )
        if self._loss_fn:
            losses = canned._call_loss_fn(self._loss_fn, labels, logits, features)
        else:
            each = tf.losses.sigmoid_cross_entropy(labels, logits, reduction="none")
            losses = tf.reduce_mean(each, -1, keepdims=True)
        weights = canned._get_weights_and_check_match_logits(features, self._weight_column, logits)
        total = tf.losses.compute_weighted_loss(losses, weights, reduction=self._loss_reduction)
        return canned.LossSpec(total, losses, weights, labels)

    def _indicators(self, labels: Tensor | SparseTensor | None) -> Tensor:
        if labels is None:
            raise ValueError("This head needs labels. Check what the input_fn returns.")
        if not isinstance(labels, tf.SparseTensor):
            return canned._assert_range(labels, 2, "Dense labels must be 0 or 1.")
        if labels.dtype == tf.string:
            known = tuple(self._label_vocabulary or ())
            table = private.index_table_from_tensor(known, name="class_id_lookup")
            ids = table.lookup(labels.values)
        elif labels.dtype.is_integer:
            ids = canned._assert_range(labels.values, self._n_classes)
        else:
            raise TypeError(f"Sparse labels must be integers or strings, not {labels.dtype.name}.")
        labels = tf.SparseTensor(labels.indices, ids, labels.dense_shape)
        return tf.cast(tf.sparse_to_indicator(labels, self._n_classes), tf.int64)

    def _create_tpu_estimator_spec(
        self,
        features: Structure,
        mode: str,
        logits: Tensor,
        labels: Structure | None = None,
        optimizer: Optimizer | None = None,
        train_op_fn: Callable[[Tensor], Operation] | None = None,
        regularization_losses: Sequence[Tensor] | None = None,
    ) -> EstimatorSpec:
        with tf.name_scope(self._name, "head"):
            logits = canned._check_logits_final_dim(logits, self._n_classes)
            with tf.name_scope("predictions"):
                scores = tf.sigmoid(logits, "probabilities")
            predictions = {"logits": logits, "probabilities": scores}
            if mode == api.ModeKeys.PREDICT:
                classes = canned._classification_output(
                    scores, self._n_classes, self._label_vocabulary
                )
                outputs = dict.fromkeys(["serving_default", "classification"], classes)
                outputs["predict"] = api.export.PredictOutput(predictions)
                return _Spec(mode, predictions, export_outputs=outputs)
            fit, losses, weights, labels = self.create_loss(features, mode, logits, labels)
            penalty = tf.add_n(regularization_losses) if regularization_losses else None
            loss = fit if penalty is None else fit + penalty
            if mode == api.ModeKeys.EVAL:
                tensors = dict(
                    labels=labels, scores=scores, weights=weights, losses=losses, penalty=penalty
                )
                metrics = canned._create_eval_metrics_tuple(self._metrics, tensors)
                return _Spec(mode, predictions, loss, eval_metrics=metrics)
            train_op = canned._append_update_ops(train_op_for(loss, optimizer, train_op_fn))
            logged = {_KEYS.LOSS: loss, _KEYS.LOSS_REGULARIZATION: penalty}
            if self._loss_reduction == tf.losses.Reduction.SUM:
                logged[_KEYS.LOSS_MEAN] = fit / tf.reduce_sum(weights * tf.ones_like(losses))
        with tf.name_scope(""):
            for key, value in logged.items():
                if value is not None:
                    tf.summary.scalar(canned._summary_key(self._name, key), value)
        return _Spec(mode, predictions, loss, train_op)

    def _metrics(
        self,
        labels: Tensor,
        scores: Tensor,
        weights: Tensor,
        losses: Tensor,
        penalty: Tensor | None,
    ) -> dict[str, tuple[Tensor, Operation]]:
        metrics = {}

        def add(
            key: str,
            metric: Callable[..., tuple[Tensor, Operation]],
            *args: object,
            **kwargs: object,
        ) -> None:
            metrics[canned._summary_key(self._name, key)] = metric(*args, name=key, **kwargs)

        with tf.name_scope("metrics"):
            add(_KEYS.LOSS_MEAN, tf.metrics.mean, losses, weights)
            add(_KEYS.AUC, tf.metrics.auc, labels, scores, weights)
            add(_KEYS.AUC_PR, tf.metrics.auc, labels, scores, weights, curve="PR")
            if penalty is not None:
                add(_KEYS.LOSS_REGULARIZATION, tf.metrics.mean, penalty)
            for threshold in self._thresholds:
                for kind in ("accuracy", "precision", "recall"):
                    key = getattr(_KEYS, f"{kind.upper()}_AT_THRESHOLD") % threshold
                    metric = getattr(canned, f"_{kind}_at_threshold")
                    add(key, metric, labels, scores, weights, threshold)
            for at in self._watched_classes:
                truth, score = labels[..., at : at + 1], scores[..., at : at + 1]
                label = self._label_vocabulary[at] if self._label_vocabulary else f"class{at}"
                add(f"probability_mean/{label}", canned._predictions_mean, score, weights)
                add(f"auc/{label}", canned._auc, truth, score, weights)
                add(f"auc_precision_recall/{label}", canned._auc, truth, score, weights, "PR")
        return metrics
