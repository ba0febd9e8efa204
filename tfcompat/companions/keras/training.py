"""How `compile`, `fit` and `evaluate` weigh losses, name metrics and take their input."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, Mapping, Sequence

import numpy as np

from tfcompat.adapters.wrapping import by_name
from tfcompat.backend import nest, tf
from tfcompat.companions.keras.amendments import add, amends
from tfcompat.companions.keras.base_layers import without_own_scopes
from tfcompat.companions.keras.home import keras, source
from tfcompat.core.patching import Function
from tfcompat.names.keras import OLD_METRIC_NAMES
from tfcompat.types import Array, Loss, Metric, Optimizer, Structure, Tensor

_FunctionLoss = source("losses:LossFunctionWrapper")
_align = source("utils.losses_utils:squeeze_or_expand_dimensions")
_V1_MODEL = "engine.training_v1:Model"
_MODELS = (_V1_MODEL, "engine.training:Model")
OVERRULED = "`class_weight` has no effect, because `sample_weight` is given too."
_SQUARED_ERROR = ("mse", "MSE", "mean_squared_error")
_LOSSES_OF_CLASSES = ("sparse_categorical_crossentropy", "sparse_softmax_cross_entropy")
_SHORT_NAMES = {"accuracy": "acc", "acc": "acc", "crossentropy": "ce", "ce": "ce"}


def _weighted_mean(losses: Tensor, weights: Tensor) -> Tensor:
    """A loss function's results are divided by the sum of the weights, not by their number."""
    if weights is None:
        return tf.reduce_mean(losses)
    losses, _, weights = _align(losses, None, tf.cast(weights, losses.dtype))
    if weights.shape.ndims and (losses.shape.ndims or 0) > weights.shape.ndims:
        losses = tf.reduce_mean(losses, list(range(weights.shape.ndims, losses.shape.ndims)))
    weights = weights + tf.zeros_like(losses)
    return tf.div_no_nan(tf.reduce_sum(losses * weights), tf.reduce_sum(weights))


class _WeightedMeanLoss(_FunctionLoss):  # type: ignore[misc,valid-type]
    def __call__(self, y_true: Tensor, y_pred: Tensor, sample_weight: Tensor = None) -> Tensor:
        return _weighted_mean(self.fn(y_true, y_pred), sample_weight)


@amends("engine.compile_utils:LossesContainer._get_loss_object")
def _weigh_in_eager_code(original: Function, self: object, loss: Loss) -> Loss:
    """In eager code, a loss function's results were divided by the sum of the sample weights."""
    found = original(self, loss)
    if type(found) is not _FunctionLoss or loss in _SQUARED_ERROR:
        return found
    return _WeightedMeanLoss(found.fn, name=found.name)


@amends("engine.compile_utils:LossesContainer.__call__")
def _report_outputs_in_eager_code(
    original: Function,
    self: Any,
    y_true: Structure,
    y_pred: Structure,
    *args: object,
    **kwargs: object,
) -> Tensor:
    """Each output's reported loss now weighs a batch by its size, whatever the sample weights."""
    if not self._built:
        self.build(y_pred)
    losses, means = self._losses, self._per_output_metrics
    self._losses = [_reporting(loss, mean) if mean else loss for loss, mean in zip(losses, means)]
    self._per_output_metrics = [None] * len(means)
    try:
        return original(self, y_true, y_pred, *args, **kwargs)
    finally:
        self._losses, self._per_output_metrics = losses, means


def _reporting(loss: Loss, mean: Metric) -> Function:
    def weigh(y_true: Tensor, y_pred: Tensor, sample_weight: Tensor = None) -> Tensor:
        if not isinstance(loss, _WeightedMeanLoss):
            total = loss(y_true, y_pred, sample_weight=sample_weight)
            mean.update_state(total)
            return total
        losses = loss.fn(y_true, y_pred)
        total = _weighted_mean(losses, sample_weight)
        count = tf.size(losses) if sample_weight is None else tf.reduce_sum(sample_weight)
        mean.update_state(total, sample_weight=count)
        return total

    vars(weigh)["reduction"] = loss.reduction
    return weigh


@amends("engine.training_utils_v1:get_loss_function|engine.training_utils:get_loss_function")
def _squared_error_is_an_object(original: Function, loss: Loss) -> Loss:
    """The loss "mse" was a `MeanSquaredError` object, which averages by the number of values."""
    return keras.losses.MeanSquaredError() if loss in _SQUARED_ERROR else original(loss)


@amends(f"{_V1_MODEL}._prepare_total_loss")
def _weigh_in_a_graph(original: Function, self: keras.Model, masks: Sequence[Tensor]) -> Tensor:
    """In a graph, a loss function's results were divided by the sum of the weights and mask."""
    endpoints = self._training_endpoints
    vars(self)["_training_endpoints"] = list(map(_weighing, endpoints, masks))
    try:
        return original(self, [None] * len(masks))
    finally:
        vars(self)["_training_endpoints"] = endpoints


def _weighing(endpoint: Any, mask: Tensor) -> SimpleNamespace:
    """What `_prepare_total_loss` reads of an output, with a loss that applies the mask itself."""
    loss, report = endpoint.loss_fn, endpoint.output_loss_metric

    def weigh(y_true: Tensor, y_pred: Tensor, sample_weight: Tensor) -> Tensor:
        weights = sample_weight if mask is None else tf.cast(mask, y_pred.dtype)
        if mask is not None and sample_weight is not None:
            kept, _, weights = _align(weights, None, sample_weight)
            weights *= kept
        if type(loss) is _FunctionLoss:
            losses = loss.fn(y_true, y_pred)
            total = _weighted_mean(losses, weights)
        else:
            losses = loss.call(y_true, y_pred) if hasattr(loss, "call") else loss(y_true, y_pred)
            reduction = getattr(loss, "reduction", "auto").replace("auto", "sum_over_batch_size")
            total = source("utils.losses_utils:compute_weighted_loss")(losses, weights, reduction)
        if report is not None:
            # A loss object gave one number for the batch, and a function one for each sample.
            if type(loss) is _FunctionLoss:
                report(losses, sample_weight=weights)
            else:
                report(total)
        return total

    kept = "should_skip_target training_target output loss_weight loss_name sample_weight"
    members = {name: getattr(endpoint, name) for name in kept.split()}
    return SimpleNamespace(loss_fn=weigh, output_loss_metric=lambda total: None, **members)


def metric_name(metric: Metric, weighted: bool) -> str:
    found = _SHORT_NAMES.get(metric) if isinstance(metric, str) else None
    found = found or keras.metrics.get(metric)
    name = found if isinstance(found, str) else getattr(found, "name", None) or found.__name__
    name = OLD_METRIC_NAMES.get(name, name)
    # Keras writes the name into a metric object, and so into a saved model.
    is_marked = hasattr(found, "name") and name.startswith("weighted_")
    return "weighted_" * (weighted and not is_marked) + name


@amends("engine.training_utils_v1:get_metric_name")
def _name_metrics_in_a_tf2_host(original: Function, metric: Metric, weighted: bool = False) -> str:
    """Accuracy was reported as "acc", which Keras no longer does with TF2 behaviour on."""
    return metric_name(metric, weighted)


@amends("engine.compile_utils:MetricsContainer._set_metric_names")
def _mark_weighted_metrics(original: Function, self: Any) -> None:
    """A weighted metric's name always began with "weighted_", and now only if names clash."""
    for metric in filter(None, nest.flatten(self._weighted_metrics)):
        metric._name = metric_name(metric, weighted=True)
    original(self)


@amends("engine.training_utils_v1:standardize_weights")
def _prefer_sample_weights(
    original: Function,
    y: Array,
    sample_weight: Array = None,
    class_weight: Mapping[int, float] | None = None,
    *args: object,
    **kwargs: object,
) -> Array:
    """`sample_weight` overruled `class_weight`, and Keras now multiplies the two."""
    by_class = class_weight if sample_weight is None else None
    if class_weight is not by_class:
        tf.logging.warning(OVERRULED)
    return original(y, sample_weight, by_class, *args, **kwargs)


@amends(f"{_V1_MODEL}._make_train_function")
def _update_what_is_not_frozen_now(original: Function, self: keras.Model) -> None:
    """`compile` settled which weights are trained, but not which statistics are updated."""
    vars(self)["_compiled_trainable_state"] = self._get_trainable_state()
    original(self)


def _following_the_loss(name: str) -> Function:
    def make(original: Function, self: keras.Model) -> None:
        """Keras now makes a new loss when sample weights come or go, but renews only one step."""
        made_for = vars(self).setdefault("_losses_of_steps", {})
        if name in made_for and made_for[name] is not self.total_loss:
            vars(self)[name] = None
        original(self)
        made_for[name] = self.total_loss

    return make


for _step in ("train_function", "test_function"):
    amends(f"{_V1_MODEL}._make_{_step}")(_following_the_loss(_step))


@amends("engine.training:Model._validate_compile")
def _take_a_wrapped_optimizer(
    original: Function, self: keras.Model, optimizer: Optimizer, *args: object, **kwargs: object
) -> None:
    """`compile` took a `TFOptimizer` in eager code, and now takes only the optimizer inside it."""
    is_wrapped = type(optimizer).__name__ == "TFOptimizer"
    original(self, optimizer.optimizer if is_wrapped else optimizer, *args, **kwargs)


@amends(
    "engine.training_generator_v1:_get_next_batch",
    "engine.data_adapter:GeneratorDataAdapter._standardize_batch",
)
def _refuse_a_lone_number(original: Function, *args: object) -> Structure:
    """A generator that yielded a bare number or string was refused with a `ValueError`."""
    batch = original(*args)
    first = nest.flatten(batch)[:1]
    if first and isinstance(first[0], (int, float, str)) and len(nest.flatten(batch)) == 1:
        raise ValueError(f"A generator must yield arrays, or tuples of them. Got: {first[0]!r}")
    return batch


@amends("engine.training_utils_v1:MetricsAggregator.create")
def _sum_in_double_precision(original: Function, self: Any, batch_outs: Structure) -> None:
    """An epoch's loss was a float64, but NumPy 2 leaves it a float32, which `json` refuses."""
    original(self, batch_outs)
    self.results[0] = np.float64(0)


@amends("engine.compile_utils:MetricsContainer._get_metric_object")
def _name_metrics_as_before(
    original: Function, self: object, metric: Metric, *tensors: object
) -> Metric:
    """In eager code, a metric went by its function's old name, or by "acc" or "ce"."""
    found = original(self, metric, *tensors)
    if isinstance(metric, str):
        found._name = _SHORT_NAMES.get(metric) or getattr(found, "_fn", type(found)).__name__
    if found is not None and found is not metric:
        found._name = OLD_METRIC_NAMES.get(found._name, found._name)
    return found


@amends(*(f"{model}.{name}_on_batch" for model in _MODELS for name in ("train", "test")))
def _measure_this_batch_alone(
    original: Function, self: keras.Model, *args: object, **kwargs: object
) -> object:
    """A call for one batch now resets metrics only afterwards, so it counts what `fit` left."""
    is_alone = by_name(original, (self, *args), kwargs).get("reset_metrics", True)
    if is_alone and vars(self).pop("_has_counted", False):
        self.reset_metrics()
    vars(self)["_has_counted"] = not is_alone
    return original(self, *args, **kwargs)


@amends(*(f"{model}.{name}" for model in _MODELS for name in ("fit", "evaluate")))
def _leave_metrics_readable(
    original: Function, self: keras.Model, *args: object, **kwargs: object
) -> object:
    """`fit` and `evaluate` leave counts in the metrics, which a later single batch must drop."""
    try:
        return original(self, *args, **kwargs)
    finally:
        vars(self)["_has_counted"] = True


@amends("utils.losses_utils:apply_valid_mask")
def _count_masked_steps(
    original: Function, losses: Tensor, weights: Tensor, *mask_and_reduction: object
) -> Tensor:
    """A loss object divided by the number of all steps, and now by those that a mask leaves."""
    return weights


@amends(*(f"engine.training:Model.{name}" for name in ("fit", "evaluate", "predict")))
def _accept_no_workers(original: Function, *args: object, **kwargs: object) -> object:
    """`workers=0` ran a generator in the calling thread, for which eager Keras now wants 1."""
    if kwargs.get("workers") == 0:
        kwargs.update(workers=1, use_multiprocessing=False)
    return original(*args, **kwargs)


@amends("engine.training:Model.predict")
def _predict_quietly(original: Function, *args: object, **kwargs: object) -> object:
    """`predict` showed no progress bar by default."""
    if len(args) < 4:
        kwargs.setdefault("verbose", 0)
    return original(*args, **kwargs)


@amends("engine.training_v1:_TrainingEndpoint.create_training_target")
def _feed_classes_as_integers(
    original: Function, self: Any, target: Tensor, *args: object, **kwargs: object
) -> None:
    """The targets of a sparse cross-entropy loss were fed as integers, and now as floats."""
    loss = getattr(self.loss_fn, "fn", None)
    if target is None and getattr(loss, "__name__", None) in _LOSSES_OF_CLASSES:
        name = f"{self.output_name}_target"
        target = keras.backend.placeholder(ndim=len(self.shape), dtype="int32", name=name)
    original(self, target, *args, **kwargs)


@amends("engine.training_generator_v1:_make_execution_function")
def _build_the_step_before_callbacks(
    original: Function, model: keras.Model, mode: str, *args: object, **kwargs: object
) -> Function:
    """`fit_generator` built the training step before a callback's `set_model` was called.

    So a callback could use the optimizer's variables and ops there.
    """
    if mode == "train" and model._is_compiled and not model.run_eagerly:
        model._make_train_function()
    return original(model, mode, *args, **kwargs)


@amends(f"{_V1_MODEL}._set_inputs")
def _build_outside_the_models_scope(
    original: Function, self: keras.Model, *args: object, **kwargs: object
) -> object:
    """A model that was built on its first data did not put its name before its variables'."""
    with without_own_scopes([self]):
        return original(self, *args, **kwargs)


def _predict_proba(
    self: keras.Model, x: Structure, batch_size: int = 32, verbose: int = 0
) -> Array:
    """The model's output for each sample."""
    return self.predict(x, batch_size, verbose)


def _predict_classes(
    self: keras.Model, x: Structure, batch_size: int = 32, verbose: int = 0
) -> Array:
    """The number of each sample's likeliest class. A single output is the chance of class 1."""
    chances = self.predict(x, batch_size, verbose)
    return (chances > 0.5).astype("int32") if chances.shape[-1] == 1 else chances.argmax(-1)


add(_V1_MODEL, targets=property(lambda self: self._targets))
add("engine.sequential:Sequential", predict_classes=_predict_classes, predict_proba=_predict_proba)
