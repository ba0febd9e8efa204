"""Backend functions, losses and metrics whose results have changed."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import tf
from tfcompat.companions.keras.amendments import add, amends, renamed
from tfcompat.companions.keras.home import keras

K = keras.backend


@amends("backend:categorical_crossentropy")
def _broadcast_targets(
    original: Any, target: Any, output: Any, from_logits: bool = False, axis: int = -1
) -> Any:
    target, output = (x if tf.is_tensor(x) else tf.convert_to_tensor(x) for x in (target, output))
    if not from_logits and not target.shape.is_compatible_with(output.shape):
        target = target + tf.zeros_like(output)
    return _clip_probabilities(original, target, output, from_logits, axis)


@amends("backend:softmax")
def _take_any_rank(original: Any, x: Any, axis: Any = -1) -> Any:
    return tf.nn.softmax(x, axis) if isinstance(axis, int) else original(x, axis)


@amends("backend:sparse_categorical_crossentropy")
def _clip_probabilities(original: Any, target: Any, output: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras now goes back from a softmax to its logits, and so leaves the loss unbounded."""
    return original(target, tf.identity(output), *args, **kwargs)


@amends("backend:binary_crossentropy")
def _clip_probability(original: Any, target: Any, output: Any, from_logits: bool = False) -> Any:
    if not from_logits:
        chance = tf.clip_by_value(output, K.epsilon(), 1 - K.epsilon())
        output = tf.log(chance / (1 - chance))
    return original(target, tf.identity(output), from_logits=True)


@amends("losses:CategoricalCrossentropy.call")
def _accept_class_numbers(original: Any, self: Any, y_true: Any, y_pred: Any) -> Any:
    y_true, y_pred = tf.convert_to_tensor(y_true), tf.convert_to_tensor(y_pred)
    if y_true.shape.is_compatible_with(y_pred.shape):
        return original(self, y_true, y_pred)
    return K.sparse_categorical_crossentropy(y_true, y_pred, self._fn_kwargs["from_logits"])


@amends("losses:_maybe_convert_labels")
def _keep_hinge_labels(original: Any, y_true: Any) -> Any:
    return y_true


@amends("backend:rnn")
def _keep_every_output(original: Any, *args: Any, **kwargs: Any) -> Any:
    """To keep only the last, Keras overwrites an element, which a version 1 loop forbids."""
    if not tf.executing_eagerly_outside_functions():
        kwargs.pop("return_all_outputs", None)
    return original(*args, **kwargs)


def cosine_proximity(y_true: Any, y_pred: Any) -> Any:
    """The negated cosine of the angle between the two, as a loss and as a metric."""
    return -tf.reduce_sum(tf.nn.l2_normalize(y_true, -1) * tf.nn.l2_normalize(y_pred, -1), -1)


@amends("losses:deserialize", "metrics:deserialize")
def _know_cosine(original: Any, name: Any, *args: Any, **kwargs: Any) -> Any:
    is_cosine = name in ("cosine", "cosine_proximity")
    return cosine_proximity if is_cosine else original(name, *args, **kwargs)


@amends("metrics:top_k_categorical_accuracy", "metrics:sparse_top_k_categorical_accuracy")
def _average_over_the_batch(original: Any, *args: Any, **kwargs: Any) -> Any:
    return tf.reduce_mean(original(*args, **kwargs))


def _rates(metric: Any) -> tuple[Any, Any]:
    """The sensitivity and the specificity at each threshold."""
    hits, passes = metric.true_positives, metric.true_negatives
    return (
        tf.div_no_nan(hits, hits + metric.false_negatives),
        tf.div_no_nan(passes, passes + metric.false_positives),
    )


@amends("metrics:SensitivityAtSpecificity.result")
def _sensitivity_at_the_nearest(original: Any, self: Any) -> Any:
    sensitivity, specificity = _rates(self)
    return sensitivity[tf.argmin(tf.abs(specificity - self.value))]


@amends("metrics:SpecificityAtSensitivity.result")
def _specificity_at_the_nearest(original: Any, self: Any) -> Any:
    sensitivity, specificity = _rates(self)
    return specificity[tf.argmin(tf.abs(sensitivity - self.value))]


@amends("backend:batch_dot")
def _batch_over_leading_axes(original: Any, x: Any, y: Any, axes: Any = None) -> Any:
    """All but the last two axes were batch axes. Now only the first is, as capsule nets find."""
    ranks = K.ndim(x), K.ndim(y)
    rank = max(ranks)
    if rank == 2:
        return original(x, y, axes)
    if axes is None:
        axes = ranks[0] - 1, ranks[1] - 2
    x_axis, y_axis = (axes, axes) if isinstance(axes, int) else axes
    x, y = (each[(...,) + (None,) * (rank - own)] for each, own in zip((x, y), ranks))
    product = tf.matmul(x, y, adjoint_a=x_axis != rank - 1, adjoint_b=y_axis == rank - 1)
    start = sum(ranks) - 3 if ranks[0] > ranks[1] else ranks[0] - 1
    padding = list(range(start, start + rank - min(ranks)))
    return tf.squeeze(product, padding) if padding else product


@amends("backend:resize_images")
def _resize_from_the_corner(
    original: Any,
    x: Any,
    height_factor: int,
    width_factor: int,
    data_format: str,
    interpolation: str = "nearest",
) -> Any:
    """Keras now samples at the centres of pixels."""
    resized = original(x, height_factor, width_factor, data_format, interpolation)
    if interpolation != "bilinear":
        return resized
    channels_first = data_format == "channels_first"
    x = tf.transpose(x, [0, 2, 3, 1]) if channels_first else x
    x = tf.image.resize_bilinear(x, tf.shape(x)[1:3] * [height_factor, width_factor])
    return tf.ensure_shape(tf.transpose(x, [0, 3, 1, 2]) if channels_first else x, resized.shape)


@amends("backend:ctc_decode")
def _pad_to_the_longest_label(original: Any, *args: Any, **kwargs: Any) -> Any:
    paths, scores = original(*args, **kwargs)
    return [path[:, : tf.reduce_max(tf.count_nonzero(path >= 0, 1))] for path in paths], scores


_COUNTS = {
    "tp": "true_positives",
    "fp": "false_positives",
    "tn": "true_negatives",
    "fn": "false_negatives",
}
for _metric in ("Precision", "Recall", "SensitivityAtSpecificity", "SpecificityAtSensitivity"):
    add(f"metrics:{_metric}", **{old: renamed(new) for old, new in _COUNTS.items()})
for _class, _unused in (("L1", "l2"), ("L2", "l1")):
    add(f"regularizers:{_class}", **{_unused: 0.0})
