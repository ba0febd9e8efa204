"""How `compile`, `fit` and `evaluate` weigh losses, name metrics and take their input."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, Callable

import numpy as np

from tfcompat.adapters.wrapping import by_name
from tfcompat.backend import nest, tf
from tfcompat.companions.keras.amendments import add, amends
from tfcompat.companions.keras.base_layers import without_own_scopes
from tfcompat.companions.keras.home import keras, source
from tfcompat.names.keras import OLD_METRIC_NAMES

_Method = Callable[..., Any]
_FunctionLoss = source("losses:LossFunctionWrapper")
_align = source("utils.losses_utils:squeeze_or_expand_dimensions")
_V1_MODEL = "engine.training_v1:Model"
_MODELS = (_V1_MODEL, "engine.training:Model")
OVERRULED = "`class_weight` has no effect, because `sample_weight` is given too."
_SQUARED_ERROR = ("mse", "MSE", "mean_squared_error")
_LOSSES_OF_CLASSES = ("sparse_categorical_crossentropy", "sparse_softmax_cross_entropy")
_SHORT_NAMES = {"accuracy": "acc", "acc": "acc", "crossentropy": "ce", "ce": "ce"}


def _weighted_mean(losses: Any, weights: Any) -> Any:
    """A loss function's results are divided by the sum of the weights, not by their number."""
    if weights is None:
        return tf.reduce_mean(losses)
    losses, _, weights = _align(losses, None, tf.cast(weights, losses.dtype))
    if weights.shape.ndims and (losses.shape.ndims or 0) > weights.shape.ndims:
        losses = tf.reduce_mean(losses, list(range(weights.shape.ndims, losses.shape.ndims)))
    weights = weights + tf.zeros_like(losses)
    return tf.div_no_nan(tf.reduce_sum(losses * weights), tf.reduce_sum(weights))


class _WeightedMeanLoss(_FunctionLoss):  # type: ignore[misc,valid-type]
    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        return _weighted_mean(self.fn(y_true, y_pred), sample_weight)


@amends("engine.compile_utils:LossesContainer._get_loss_object")
def _weigh_in_eager_code(original: Any, self: Any, loss: Any) -> Any:
    found = original(self, loss)
    if type(found) is not _FunctionLoss or loss in _SQUARED_ERROR:
        return found
    return _WeightedMeanLoss(found.fn, name=found.name)


@amends("engine.compile_utils:LossesContainer.__call__")
def _report_outputs_in_eager_code(
    original: _Method, self: Any, y_true: Any, y_pred: Any, *args: Any, **kwargs: Any
) -> Any:
    """Keras now weighs each batch's loss by the batch's size, whatever the weights."""
    if not self._built:
        self.build(y_pred)
    losses, means = self._losses, self._per_output_metrics
    self._losses = [_reporting(loss, mean) if mean else loss for loss, mean in zip(losses, means)]
    self._per_output_metrics = [None] * len(means)
    try:
        return original(self, y_true, y_pred, *args, **kwargs)
    finally:
        self._losses, self._per_output_metrics = losses, means


def _reporting(loss: Any, mean: Any) -> _Method:
    def weigh(y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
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
def _squared_error_is_an_object(original: Any, loss: Any) -> Any:
    return keras.losses.MeanSquaredError() if loss in _SQUARED_ERROR else original(loss)


@amends(f"{_V1_MODEL}._prepare_total_loss")
def _weigh_in_a_graph(original: Any, self: Any, masks: Any) -> Any:
    endpoints = self._training_endpoints
    vars(self)["_training_endpoints"] = list(map(_weighing, endpoints, masks))
    try:
        return original(self, [None] * len(masks))
    finally:
        vars(self)["_training_endpoints"] = endpoints


def _weighing(endpoint: Any, mask: Any) -> Any:
    """What `_prepare_total_loss` reads of an output, with a loss that applies the mask itself."""
    loss, report = endpoint.loss_fn, endpoint.output_loss_metric

    def weigh(y_true: Any, y_pred: Any, sample_weight: Any) -> Any:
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


def metric_name(metric: Any, weighted: bool) -> str:
    found = _SHORT_NAMES.get(metric) if isinstance(metric, str) else None
    found = found or keras.metrics.get(metric)
    name = found if isinstance(found, str) else getattr(found, "name", None) or found.__name__
    name = OLD_METRIC_NAMES.get(name, name)
    # Keras writes the name into a metric object, and so into a saved model.
    is_marked = hasattr(found, "name") and name.startswith("weighted_")
    return "weighted_" * (weighted and not is_marked) + name


@amends("engine.training_utils_v1:get_metric_name")
def _name_metrics_in_a_tf2_host(original: Any, metric: Any, weighted: bool = False) -> str:
    return metric_name(metric, weighted)


@amends("engine.compile_utils:MetricsContainer._set_metric_names")
def _mark_weighted_metrics(original: Any, self: Any) -> None:
    for metric in filter(None, nest.flatten(self._weighted_metrics)):
        metric._name = metric_name(metric, weighted=True)
    original(self)


@amends("engine.training_utils_v1:standardize_weights")
def _prefer_sample_weights(
    original: Any,
    y: Any,
    sample_weight: Any = None,
    class_weight: Any = None,
    *args: Any,
    **kwargs: Any,
) -> Any:
    """Keras now multiplies the two."""
    by_class = class_weight if sample_weight is None else None
    if class_weight is not by_class:
        tf.logging.warning(OVERRULED)
    return original(y, sample_weight, by_class, *args, **kwargs)


@amends(f"{_V1_MODEL}._make_train_function")
def _update_what_is_not_frozen_now(original: Any, self: Any) -> None:
    """`compile` settled which weights are trained, but not which statistics are updated."""
    vars(self)["_compiled_trainable_state"] = self._get_trainable_state()
    original(self)


def _following_the_loss(name: str) -> _Method:
    """Keras makes a new loss when sample weights come or go, but renews only the step at hand."""

    def make(original: _Method, self: Any) -> None:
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
    original: _Method, self: Any, optimizer: Any, *args: Any, **kwargs: Any
) -> None:
    """Keras refuses a `TFOptimizer` in eager code, and then makes one itself."""
    is_wrapped = type(optimizer).__name__ == "TFOptimizer"
    original(self, optimizer.optimizer if is_wrapped else optimizer, *args, **kwargs)


@amends(
    "engine.training_generator_v1:_get_next_batch",
    "engine.data_adapter:GeneratorDataAdapter._standardize_batch",
)
def _refuse_a_lone_number(original: _Method, *args: Any) -> Any:
    batch = original(*args)
    first = nest.flatten(batch)[:1]
    if first and isinstance(first[0], (int, float, str)) and len(nest.flatten(batch)) == 1:
        raise ValueError(f"A generator must yield arrays, or tuples of them. Got: {first[0]!r}")
    return batch


@amends("engine.training_utils_v1:MetricsAggregator.create")
def _sum_in_double_precision(original: Any, self: Any, batch_outs: Any) -> None:
    """NumPy 2 no longer widens a float32 that meets a Python number, and `json` refuses one."""
    original(self, batch_outs)
    self.results[0] = np.float64(0)


@amends("engine.compile_utils:MetricsContainer._get_metric_object")
def _name_metrics_as_before(original: Any, self: Any, metric: Any, *tensors: Any) -> Any:
    found = original(self, metric, *tensors)
    if isinstance(metric, str):
        found._name = _SHORT_NAMES.get(metric) or getattr(found, "_fn", type(found)).__name__
    if found is not None and found is not metric:
        found._name = OLD_METRIC_NAMES.get(found._name, found._name)
    return found


@amends(*(f"{model}.{name}_on_batch" for model in _MODELS for name in ("train", "test")))
def _measure_this_batch_alone(original: Any, self: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras resets the metrics only afterwards, and so counts what `fit` has left in them."""
    is_alone = by_name(original, (self, *args), kwargs).get("reset_metrics", True)
    if is_alone and vars(self).pop("_has_counted", False):
        self.reset_metrics()
    vars(self)["_has_counted"] = not is_alone
    return original(self, *args, **kwargs)


@amends(*(f"{model}.{name}" for model in _MODELS for name in ("fit", "evaluate")))
def _leave_metrics_readable(original: Any, self: Any, *args: Any, **kwargs: Any) -> Any:
    try:
        return original(self, *args, **kwargs)
    finally:
        vars(self)["_has_counted"] = True


@amends("utils.losses_utils:apply_valid_mask")
def _count_masked_steps(original: Any, losses: Any, weights: Any, *mask_and_reduction: Any) -> Any:
    """A loss object now divides by the number of steps that a mask leaves."""
    return weights


@amends(*(f"engine.training:Model.{name}" for name in ("fit", "evaluate", "predict")))
def _accept_no_workers(original: Any, *args: Any, **kwargs: Any) -> Any:
    """In eager code one worker means what none did: the calling thread."""
    if kwargs.get("workers") == 0:
        kwargs.update(workers=1, use_multiprocessing=False)
    return original(*args, **kwargs)


@amends("engine.training:Model.predict")
def _predict_quietly(original: Any, *args: Any, **kwargs: Any) -> Any:
    if len(args) < 4:
        kwargs.setdefault("verbose", 0)
    return original(*args, **kwargs)


@amends("engine.training_v1:_TrainingEndpoint.create_training_target")
def _feed_classes_as_integers(
    original: Any, self: Any, target: Any, *args: Any, **kwargs: Any
) -> None:
    loss = getattr(self.loss_fn, "fn", None)
    if target is None and getattr(loss, "__name__", None) in _LOSSES_OF_CLASSES:
        name = f"{self.output_name}_target"
        target = keras.backend.placeholder(ndim=len(self.shape), dtype="int32", name=name)
    original(self, target, *args, **kwargs)


@amends("engine.training_generator_v1:_make_execution_function")
def _build_the_step_before_callbacks(
    original: Any, model: Any, mode: str, *args: Any, **kwargs: Any
) -> Any:
    """A callback's `set_model` can then use the optimizer's variables and ops."""
    if mode == "train" and model._is_compiled and not model.run_eagerly:
        model._make_train_function()
    return original(model, mode, *args, **kwargs)


@amends(f"{_V1_MODEL}._set_inputs")
def _build_outside_the_models_scope(original: Any, self: Any, *args: Any, **kwargs: Any) -> Any:
    with without_own_scopes([self]):
        return original(self, *args, **kwargs)


def _predict_proba(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    """The model's output for each sample."""
    return self.predict(x, batch_size, verbose)


def _predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    """The number of each sample's likeliest class. A single output is the chance of class 1."""
    chances = self.predict(x, batch_size, verbose)
    return (chances > 0.5).astype("int32") if chances.shape[-1] == 1 else chances.argmax(-1)


add(_V1_MODEL, targets=property(lambda self: self._targets))
add("engine.sequential:Sequential", predict_classes=_predict_classes, predict_proba=_predict_proba)
