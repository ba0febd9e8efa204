"""Heads, which turn a model's logits into its predictions, loss and metrics."""

from __future__ import annotations

import abc
from typing import Callable, Mapping, Sequence

from tfcompat.backend import private, tf
from tfcompat.companions.loader import load
from tfcompat.contrib.learn.mode_keys import ModeKeys
from tfcompat.contrib.learn.model_fn import MetricKey, ModelFnOps, ProblemType
from tfcompat.core.patching import Function
from tfcompat.types import Operation, Scope, Structure, Tensor

TrainOpFn = Callable[[Tensor], Operation]


class Head(abc.ABC):
    @property
    @abc.abstractmethod
    def logits_dimension(self) -> int:
        """The size of the last axis of the logits."""

    @abc.abstractmethod
    def create_model_fn_ops(
        self,
        features: Mapping[str, Tensor],
        mode: str,
        labels: Structure = None,
        train_op_fn: TrainOpFn | None = None,
        logits: Structure = None,
        logits_input: Tensor = None,
        scope: Scope = None,
    ) -> ModelFnOps:
        """Takes the logits, or the input of a linear layer that it adds to compute them."""


def no_op_train_fn(loss: Tensor) -> Operation:
    return tf.no_op()


def key_of(name: str, head_name: str | None) -> str:
    return f"{name}/{head_name}" if head_name else name


def report_loss(loss: Tensor, head_name: str | None) -> None:
    with tf.name_scope(""):
        tf.summary.scalar(key_of(MetricKey.LOSS, head_name), loss)


def training_op(train_op_fn: TrainOpFn | None, loss: Tensor) -> Operation:
    if train_op_fn is None:
        raise ValueError("train_op_fn can not be None in TRAIN mode.")
    # Variables such as Adam's powers have this scope in their names.
    with tf.name_scope("train_op"):
        return train_op_fn(loss)


class _SingleHead(Head):
    _scope: str
    _problem: int
    # What an SDCAOptimizer calls this loss.
    _dual_loss: str

    def __init__(
        self,
        size: int,
        label_name: str | None,
        weight_column_name: str | None,
        enable_centered_bias: bool,
        head_name: str | None,
        thresholds: Sequence[float] | None = None,
        metric_class_ids: Sequence[int] | None = None,
        loss_fn: Function | None = None,
        label_keys: Sequence[str] | None = None,
        link_fn: Function | None = None,
    ) -> None:
        if size is None or size < 1:
            raise ValueError(f"Invalid logits_dimension {size}.")
        self._class_ids = list(() if metric_class_ids is None else metric_class_ids)
        if not all(0 <= each < size for each in self._class_ids):
            raise ValueError(f"Class IDs {self._class_ids} are not all in [0, {size}).")
        for name in ("labels", "logits", "weights") if loss_fn else ():
            if name not in private.fn_args(getattr(loss_fn, "func", loss_fn)):
                raise ValueError(f"Argument {name} not found in loss_fn.")
        self.label_name, self.weight_column_name = label_name, weight_column_name
        self.head_name, self._size, self._is_centered = head_name, size, enable_centered_bias
        self._thresholds, self._own_loss = thresholds or [0.5], loss_fn
        self._label_keys, self._link = label_keys, link_fn or tf.identity

    @property
    def logits_dimension(self) -> int:
        return self._size

    def create_model_fn_ops(
        self,
        features: Mapping[str, Tensor],
        mode: str,
        labels: Structure = None,
        train_op_fn: TrainOpFn | None = None,
        logits: Structure = None,
        logits_input: Tensor = None,
        scope: Scope = None,
    ) -> ModelFnOps:
        ModeKeys.validate(mode)
        with tf.variable_scope(scope, self.head_name or self._scope):
            logits, bias = self._logits(logits, logits_input), None
            if self._is_centered:
                bias = tf.Variable(tf.zeros([self._size]), name="centered_bias_weight")
                for index in range(self._size):
                    tag = key_of(f"centered_bias/bias_{index}", self.head_name)
                    tf.summary.scalar(tag, bias[index])
                logits = tf.nn.bias_add(logits, bias)
            with tf.name_scope("predictions"):
                predictions = self._predictions(logits)
            loss = train_op = metrics = None
            if mode != ModeKeys.INFER and labels is not None:
                own = labels[self.label_name] if isinstance(labels, dict) else labels
                labels, weights = self._labels(own), self._weights(features)
                loss, average = self._losses(labels, logits, weights)
                report_loss(average, self.head_name)
                if mode == ModeKeys.TRAIN:
                    steps = []
                    if bias is not None:
                        alone = self._losses(labels, tf.zeros_like(logits) + bias, weights)
                        optimizer = tf.train.AdagradOptimizer(0.1)
                        steps = [optimizer.minimize(tf.reduce_mean(alone), var_list=[bias])]
                    train_op = training_op(train_op_fn, loss)
                    train_op = tf.group(train_op, *steps) if steps else train_op
                with tf.name_scope("metrics"):
                    found = {MetricKey.LOSS: tf.metrics.mean(average)}
                    found.update(self._metrics(predictions, labels, weights))
                metrics = {key_of(key, self.head_name): each for key, each in found.items()}
            served = {self.head_name: (self._problem, self._served(predictions))}
            return ModelFnOps(mode, predictions, loss, train_op, metrics, served)

    def _logits(self, logits: Tensor, logits_input: Tensor) -> Tensor:
        if logits is None and logits_input is None:
            raise ValueError("Neither logits nor logits_input is given.")
        if logits is None:
            return load("tf_slim.layers:linear")(logits_input, self._size, scope="logits")
        if logits_input is not None:
            raise ValueError("Both logits and logits_input are given.")
        logits = tf.convert_to_tensor(logits, name="logits")
        if logits.shape.dims is not None:
            logits.shape.dims[-1].assert_is_compatible_with(self._size)
        return logits

    def _labels(self, labels: Structure) -> Tensor:
        if isinstance(labels, (tf.SparseTensor, tf.SparseTensorValue)):
            raise ValueError("A SparseTensor is not supported as this head's labels.")
        return tf.convert_to_tensor(labels)

    def _weights(self, features: Mapping[str, Tensor]) -> Tensor:
        if not self.weight_column_name:
            return None
        if self.weight_column_name not in features:
            raise ValueError(f"Weights {self.weight_column_name} missing from features.")
        return _column(_floats(features[self.weight_column_name]))

    def _losses(self, labels: Tensor, logits: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
        """Training divides the weighted sum by the count, and evaluation by the total weight."""
        if self._own_loss:
            loss = self._own_loss(labels, logits, *([] if weights is None else [weights]))
            return loss, loss
        losses = self._each_loss(labels, logits)
        if weights is None:
            loss = tf.reduce_mean(losses, name="loss")
            return loss, loss
        weights = _spread(weights, losses)
        weighted = losses * weights
        average = tf.reduce_sum(weighted) / tf.reduce_sum(weights)
        return tf.reduce_mean(weighted, name="loss"), average

    @abc.abstractmethod
    def _each_loss(self, labels: Tensor, logits: Tensor) -> Tensor: ...

    @abc.abstractmethod
    def _predictions(self, logits: Tensor) -> dict[str, Tensor]: ...

    def _metrics(self, outputs: Structure, labels: Tensor, weights: Tensor) -> dict[str, Structure]:
        if "classes" not in outputs:
            return {}
        return {MetricKey.ACCURACY: tf.metrics.accuracy(labels, outputs["classes"], weights)}

    def _served(self, predictions: dict[str, Tensor]) -> dict[str, Tensor]:
        """A classifier exports the name of every class beside its probability."""
        if "probabilities" not in predictions:
            return predictions
        shape = tf.shape(predictions["probabilities"])
        names = list(self._label_keys or ()) or tf.as_string(tf.range(shape[1]))
        classes = tf.tile(tf.expand_dims(names, 0), [shape[0], 1], "classes_tensor")
        return {"probabilities": predictions["probabilities"], "classes": classes}


class _RegressionHead(_SingleHead):
    _scope, _problem = "regression_head", ProblemType.LINEAR_REGRESSION
    _dual_loss = "squared_loss"

    def _each_loss(self, labels: Tensor, logits: Tensor) -> Tensor:
        labels, logits = _column(_floats(labels)), _column(logits)
        logits.shape.assert_is_compatible_with(labels.shape)
        return self._distance(labels, logits)

    def _distance(self, labels: Tensor, logits: Tensor) -> Tensor:
        return tf.square(logits - labels)

    def _predictions(self, logits: Tensor) -> dict[str, Tensor]:
        scores = tf.squeeze(logits, [1], name="scores") if self._size == 1 else logits
        return {"scores": self._link(scores)}


class _PoissonHead(_RegressionHead):
    _dual_loss = "poisson_loss"

    def _distance(self, labels: Tensor, logits: Tensor) -> Tensor:
        return tf.nn.log_poisson_loss(labels, logits, compute_full_loss=True)


class _BinarySvmHead(_SingleHead):
    _scope, _problem = "binary_svm_head", ProblemType.LOGISTIC_REGRESSION
    _dual_loss = "hinge_loss"

    def _each_loss(self, labels: Tensor, logits: Tensor) -> Tensor:
        return tf.nn.relu(1 - (2 * _floats(tf.reshape(labels, [-1, 1])) - 1) * logits)

    def _predictions(self, logits: Tensor) -> dict[str, Tensor]:
        return {"logits": logits, "classes": tf.argmax(_both_logits(logits), 1, name="classes")}


class _BinaryLogisticHead(_SingleHead):
    _scope, _problem = "binary_logistic_head", ProblemType.LOGISTIC_REGRESSION
    _dual_loss = "logistic_loss"

    def _each_loss(self, labels: Tensor, logits: Tensor) -> Tensor:
        labels = _column(_floats(labels))
        return tf.nn.sigmoid_cross_entropy_with_logits(labels=labels, logits=logits)

    def _predictions(self, logits: Tensor) -> dict[str, Tensor]:
        both = _both_logits(logits)
        return {
            "logits": logits,
            "logistic": tf.sigmoid(logits, name="logistic"),
            "probabilities": tf.nn.softmax(both, name="probabilities"),
            "classes": tf.argmax(both, 1, name="classes"),
        }

    def _metrics(self, outputs: Structure, labels: Tensor, weights: Tensor) -> dict[str, Structure]:
        chance, metrics = outputs["logistic"], super()._metrics(outputs, labels, weights)
        metrics[MetricKey.PREDICTION_MEAN] = _mean(chance, weights)
        for key in MetricKey.LABEL_MEAN, MetricKey.ACCURACY_BASELINE:
            metrics[key] = _mean(labels, weights)
        metrics[MetricKey.AUC], metrics[MetricKey.AUC_PR] = _areas(labels, chance, weights)
        for limit in self._thresholds:
            accuracy = tf.metrics.accuracy(labels, _floats(chance >= limit), weights)
            metrics[MetricKey.ACCURACY_MEAN % limit] = accuracy
            for key, rate in [
                (MetricKey.PRECISION_MEAN, tf.metrics.precision_at_thresholds),
                (MetricKey.RECALL_MEAN, tf.metrics.recall_at_thresholds),
            ]:
                value, update = rate(labels, chance, [limit], weights)
                metrics[key % limit] = tf.squeeze(value), tf.squeeze(update)
        return metrics


class _MultiClassHead(_SingleHead):
    _scope, _problem = "multi_class_head", ProblemType.CLASSIFICATION

    def _losses(self, labels: Tensor, logits: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
        if self._label_keys:
            labels = private.index_table_from_tensor(list(self._label_keys)).lookup(labels)
        return super()._losses(labels, logits, weights)

    def _each_loss(self, labels: Tensor, logits: Tensor) -> Tensor:
        if not labels.dtype.is_integer:
            raise ValueError(f"Labels dtype should be integer, and not {labels.dtype.name}.")
        is_column = labels.shape.ndims == 2
        ids = tf.squeeze(labels, [1]) if is_column else labels
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=ids, logits=logits)
        return losses[:, None] if is_column else losses

    def _predictions(self, logits: Tensor) -> dict[str, Tensor]:
        classes = tf.argmax(logits, 1, name="classes")
        if self._label_keys:
            classes = tf.gather(list(self._label_keys), classes)
        chances = tf.nn.softmax(logits, name="probabilities")
        return {"logits": logits, "probabilities": chances, "classes": classes}

    def _metrics(self, outputs: Structure, labels: Tensor, weights: Tensor) -> dict[str, Structure]:
        metrics = super()._metrics(outputs, labels, weights)
        for index in () if self._label_keys else self._class_ids:
            for key, ids in [
                (MetricKey.CLASS_PREDICTION_MEAN, outputs["classes"]),
                (MetricKey.CLASS_LABEL_MEAN, labels),
            ]:
                is_it = _floats(tf.equal(tf.cast(ids, tf.int64), index))
                metrics[key % index] = tf.metrics.mean(is_it, weights)
            metrics.update(_class_means(outputs, weights, index))
        return metrics


class _MultiLabelHead(_SingleHead):
    _scope, _problem = "multi_label_head", ProblemType.CLASSIFICATION

    def _labels(self, labels: Structure) -> Tensor:
        labels = tf.convert_to_tensor_or_sparse_tensor(labels)
        if isinstance(labels, tf.SparseTensor):
            return tf.cast(tf.sparse_to_indicator(labels, self._size), tf.int64)
        return labels

    def _each_loss(self, labels: Tensor, logits: Tensor) -> Tensor:
        return tf.nn.sigmoid_cross_entropy_with_logits(labels=_floats(labels), logits=logits)

    def _predictions(self, logits: Tensor) -> dict[str, Tensor]:
        return {
            "logits": logits,
            "probabilities": tf.sigmoid(logits, name="probabilities"),
            "classes": tf.cast(logits > 0, tf.int64, name="classes"),
        }

    def _metrics(self, outputs: Structure, labels: Tensor, weights: Tensor) -> dict[str, Structure]:
        chances, metrics = outputs["probabilities"], super()._metrics(outputs, labels, weights)
        metrics[MetricKey.AUC], metrics[MetricKey.AUC_PR] = _areas(labels, chances, weights)
        for i in self._class_ids:
            metrics[MetricKey.CLASS_PREDICTION_MEAN % i] = _mean(outputs["classes"], weights, i)
            metrics[MetricKey.CLASS_LABEL_MEAN % i] = _mean(labels, weights, i)
            metrics.update(_class_means(outputs, weights, i))
            own_weights = None if weights is None else _spread(weights, chances)[:, i]
            areas = _areas(labels[:, i], chances[:, i], own_weights)
            metrics[MetricKey.CLASS_AUC % i], metrics[MetricKey.CLASS_AUC_PR % i] = areas
        return metrics


def _floats(values: Tensor) -> Tensor:
    return tf.cast(values, tf.float32)


def _column(values: Tensor) -> Tensor:
    return tf.expand_dims(values, 1) if values.shape.ndims == 1 else values


def _spread(weights: Tensor, values: Tensor) -> Tensor:
    return tf.broadcast_to(weights, tf.shape(values))


def _both_logits(logits: Tensor) -> Tensor:
    return tf.concat([tf.zeros_like(logits), logits], 1)


def _mean(values: Tensor, weights: Tensor, index: int | None = None) -> Structure:
    if index is not None:
        weights = None if weights is None else _spread(weights, values)[:, index]
        values = values[:, index]
    return tf.metrics.mean(_floats(values), weights)


def _class_means(outputs: Structure, weights: Tensor, index: int) -> dict[str, Structure]:
    return {
        MetricKey.CLASS_PROBABILITY_MEAN % index: _mean(outputs["probabilities"], weights, index),
        MetricKey.CLASS_LOGITS_MEAN % index: _mean(outputs["logits"], weights, index),
    }


def _areas(labels: Tensor, chances: Tensor, weights: Tensor) -> list[Structure]:
    truth = tf.cast(labels, tf.bool)
    return [tf.metrics.auc(truth, chances, weights, curve=curve) for curve in ("ROC", "PR")]


def regression_head(
    label_name: str | None = None,
    weight_column_name: str | None = None,
    label_dimension: int = 1,
    enable_centered_bias: bool = False,
    head_name: str | None = None,
    link_fn: Function | None = None,
) -> Head:
    options = label_name, weight_column_name, enable_centered_bias, head_name
    return _RegressionHead(label_dimension, *options, link_fn=link_fn)


def poisson_regression_head(
    label_name: str | None = None,
    weight_column_name: str | None = None,
    label_dimension: int = 1,
    enable_centered_bias: bool = False,
    head_name: str | None = None,
) -> Head:
    options = label_name, weight_column_name, enable_centered_bias, head_name
    return _PoissonHead(label_dimension, *options, link_fn=tf.exp)


def multi_class_head(
    n_classes: int,
    label_name: str | None = None,
    weight_column_name: str | None = None,
    enable_centered_bias: bool = False,
    head_name: str | None = None,
    thresholds: Sequence[float] | None = None,
    metric_class_ids: Sequence[int] | None = None,
    loss_fn: Function | None = None,
    label_keys: Sequence[str] | None = None,
) -> Head:
    """Two classes share one logit."""
    _check_classes(n_classes)
    options = label_name, weight_column_name, enable_centered_bias, head_name, thresholds
    if n_classes == 2:
        if metric_class_ids or label_keys:
            raise ValueError("metric_class_ids and label_keys need more than two classes.")
        return _BinaryLogisticHead(1, *options, loss_fn=loss_fn)
    if label_keys and len(label_keys) != n_classes:
        raise ValueError("Length of label_keys must equal n_classes.")
    return _MultiClassHead(n_classes, *options, metric_class_ids, loss_fn, label_keys)


def multi_label_head(
    n_classes: int,
    label_name: str | None = None,
    weight_column_name: str | None = None,
    enable_centered_bias: bool = False,
    head_name: str | None = None,
    thresholds: Sequence[float] | None = None,
    metric_class_ids: Sequence[int] | None = None,
    loss_fn: Function | None = None,
) -> Head:
    _check_classes(n_classes)
    options = label_name, weight_column_name, enable_centered_bias, head_name, thresholds
    return _MultiLabelHead(n_classes, *options, metric_class_ids, loss_fn)


def binary_svm_head(
    label_name: str | None = None,
    weight_column_name: str | None = None,
    enable_centered_bias: bool = False,
    head_name: str | None = None,
    thresholds: Sequence[float] | None = None,
) -> Head:
    return _BinarySvmHead(1, label_name, weight_column_name, enable_centered_bias, head_name)


def _check_classes(count: int | None) -> None:
    if count is None or count < 2:
        raise ValueError(f"n_classes must be > 1, and not {count}.")
