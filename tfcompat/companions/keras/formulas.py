"""Backend functions, losses and metrics whose results have changed."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.companions.keras.amendments import adapter, add, amends, renamed
from tfcompat.companions.keras.home import keras
from tfcompat.core.patching import Function
from tfcompat.types import Loss, Metric, Tensor, TensorLike

K = keras.backend


@amends("backend:categorical_crossentropy")
def _broadcast_targets(
    original: Function,
    target: TensorLike,
    output: TensorLike,
    from_logits: bool = False,
    axis: int = -1,
) -> Tensor:
    """`categorical_crossentropy` broadcast its targets, and clipped the probabilities."""
    target, output = (x if tf.is_tensor(x) else tf.convert_to_tensor(x) for x in (target, output))
    if not from_logits and not target.shape.is_compatible_with(output.shape):
        target = target + tf.zeros_like(output)
    return _clip_probabilities(original, target, output, from_logits, axis)


@amends("backend:softmax")
def _take_any_rank(original: Function, x: Tensor, axis: int | Sequence[int] = -1) -> Tensor:
    """`K.softmax` took a vector, which it now refuses."""
    return tf.nn.softmax(x, axis) if isinstance(axis, int) else original(x, axis)


@amends("backend:sparse_categorical_crossentropy")
def _clip_probabilities(
    original: Function, target: TensorLike, output: TensorLike, *args: object, **kwargs: object
) -> Tensor:
    """Cross-entropy clipped probabilities, but Keras now uses a softmax's logits, unbounded."""
    return original(target, tf.identity(output), *args, **kwargs)


@amends("backend:binary_crossentropy")
def _clip_probability(
    original: Function, target: TensorLike, output: TensorLike, from_logits: bool = False
) -> Tensor:
    """Binary cross-entropy clipped probabilities and took their logits, so it was bounded."""
    if not from_logits:
        chance = tf.clip_by_value(output, K.epsilon(), 1 - K.epsilon())
        output = tf.log(chance / (1 - chance))
    return original(target, tf.identity(output), from_logits=True)


@amends("losses:CategoricalCrossentropy.call")
def _accept_class_numbers(original: Function, self: Loss, y_true: Tensor, y_pred: Tensor) -> Tensor:
    """`CategoricalCrossentropy` also took class numbers in place of one-hot rows."""
    y_true, y_pred = tf.convert_to_tensor(y_true), tf.convert_to_tensor(y_pred)
    if y_true.shape.is_compatible_with(y_pred.shape):
        return original(self, y_true, y_pred)
    return K.sparse_categorical_crossentropy(y_true, y_pred, self._fn_kwargs["from_logits"])


@amends("losses:_maybe_convert_labels")
def _keep_hinge_labels(original: Function, y_true: Tensor) -> Tensor:
    """The hinge losses took labels as they were, and now turn 0 and 1 into -1 and 1."""
    return y_true


@amends("backend:rnn")
def _keep_every_output(
    original: Function, *args: object, **kwargs: object
) -> tuple[Tensor, Tensor, list[Tensor]]:
    """`K.rnn` now keeps only the last output by overwriting it, which a version 1 loop forbids."""
    if not tf.executing_eagerly_outside_functions():
        kwargs.pop("return_all_outputs", None)
    return original(*args, **kwargs)


def cosine_proximity(y_true: Tensor, y_pred: Tensor) -> Tensor:
    """The negated cosine of the angle between the two, as a loss and as a metric."""
    return -tf.reduce_sum(tf.nn.l2_normalize(y_true, -1) * tf.nn.l2_normalize(y_pred, -1), -1)


@amends("losses:deserialize", "metrics:deserialize")
def _know_cosine(original: Function, name: object, *args: object, **kwargs: object) -> Loss:
    """ "cosine" and "cosine_proximity" named a loss and a metric, which Keras has dropped."""
    is_cosine = name in ("cosine", "cosine_proximity")
    return cosine_proximity if is_cosine else original(name, *args, **kwargs)


@amends("metrics:top_k_categorical_accuracy", "metrics:sparse_top_k_categorical_accuracy")
def _average_over_the_batch(original: Function, *args: object, **kwargs: object) -> Tensor:
    """Top-k accuracy gave the mean of the batch, and now gives a value for each sample."""
    return tf.reduce_mean(original(*args, **kwargs))


def _rates(metric: Metric) -> tuple[Tensor, Tensor]:
    """The sensitivity and the specificity at each threshold."""
    hits, passes = metric.true_positives, metric.true_negatives
    return (
        tf.div_no_nan(hits, hits + metric.false_negatives),
        tf.div_no_nan(passes, passes + metric.false_positives),
    )


@amends("metrics:SensitivityAtSpecificity.result")
def _sensitivity_at_the_nearest(original: Function, self: Metric) -> Tensor:
    """The sensitivity was taken at the nearest specificity, not as the best that reaches it."""
    sensitivity, specificity = _rates(self)
    return sensitivity[tf.argmin(tf.abs(specificity - self.value))]


@amends("metrics:SpecificityAtSensitivity.result")
def _specificity_at_the_nearest(original: Function, self: Metric) -> Tensor:
    """The specificity was taken at the nearest sensitivity, not as the best that reaches it."""
    sensitivity, specificity = _rates(self)
    return specificity[tf.argmin(tf.abs(sensitivity - self.value))]


@amends("backend:batch_dot")
def _batch_over_leading_axes(
    original: Function, x: Tensor, y: Tensor, axes: int | Sequence[int] | None = None
) -> Tensor:
    """`batch_dot` took all but the last two axes as batch axes, and now takes only the first.

    Capsule networks depend on it.
    """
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
    original: Function,
    x: Tensor,
    height_factor: int,
    width_factor: int,
    data_format: str,
    interpolation: str = "nearest",
) -> Tensor:
    """Bilinear resizing sampled from the corners of pixels, and now from their centres."""
    resized = original(x, height_factor, width_factor, data_format, interpolation)
    if interpolation != "bilinear":
        return resized
    channels_first = data_format == "channels_first"
    x = tf.transpose(x, [0, 2, 3, 1]) if channels_first else x
    x = tf.image.resize_bilinear(x, tf.shape(x)[1:3] * [height_factor, width_factor])
    return tf.ensure_shape(tf.transpose(x, [0, 3, 1, 2]) if channels_first else x, resized.shape)


@adapter
def pad_to_the_longest_label(
    original: Function, *args: object, **kwargs: object
) -> tuple[list[Tensor], Tensor]:
    """`ctc_decode` padded its paths to the longest, and now to the number of time steps."""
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
