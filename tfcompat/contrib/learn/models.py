"""`contrib.learn.models` and `contrib.learn.ops`: small pieces of model functions."""

from __future__ import annotations

from tfcompat.backend import ops, tf
from tfcompat.types import Shape, Tensor, TensorLike, Variable


def linear_regression(
    x: Tensor, y: Tensor, init_mean: float | None = None, init_stddev: float = 1.0
) -> tuple[Tensor, Tensor]:
    """The predictions and their mean squared error."""
    with tf.variable_scope("linear_regression"):
        size = 1 if y.shape.ndims == 1 else y.shape[1]
        return mean_squared_error_regressor(x, y, *_affine(x, y, size, init_mean, init_stddev))


def logistic_regression(
    x: Tensor,
    y: Tensor,
    class_weight: TensorLike = None,
    init_mean: float | None = None,
    init_stddev: float = 1.0,
) -> tuple[Tensor, Tensor]:
    """The probabilities and their cross-entropy with the one-hot `y`."""
    with tf.variable_scope("logistic_regression"):
        weights, bias = _affine(x, y, y.shape[-1], init_mean, init_stddev)
        if class_weight is None and not tf.executing_eagerly():
            named = (op for op in x.graph.get_operations() if op.name == "class_weight")
            class_weight = next((op.outputs[0] for op in named), None)
        return softmax_classifier(x, y, weights, bias, class_weight)


def linear_regression_zero_init(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    return linear_regression(x, y, init_mean=0.0, init_stddev=0.0)


def logistic_regression_zero_init(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    return logistic_regression(x, y, init_mean=0.0, init_stddev=0.0)


def _affine(
    x: Tensor, y: Tensor, size: Shape, mean: float | None, stddev: float
) -> tuple[Variable, Variable]:
    start = None if mean is None else tf.random_normal_initializer(mean, stddev)
    weights = tf.get_variable("weights", [x.shape[1], size], x.dtype.base_dtype, start)
    bias = tf.get_variable("bias", [size], x.dtype.base_dtype, start)
    for name, values in dict(x=x, y=y, weights=weights, bias=bias).items():
        tf.summary.histogram(f"{tf.get_variable_scope().name}.{name}", values)
    return weights, bias


def mean_squared_error_regressor(
    tensor_in: Tensor, labels: Tensor, weights: Tensor, biases: Tensor, name: str | None = None
) -> tuple[Tensor, Tensor]:
    with ops.name_scope(name, "mean_squared_error_regressor", [tensor_in, labels]):
        predictions = tf.nn.xw_plus_b(tensor_in, weights, biases)
        predictions = tf.squeeze(predictions, [1]) if labels.shape.ndims == 1 else predictions
        return predictions, tf.losses.mean_squared_error(labels, predictions)


def softmax_classifier(
    tensor_in: Tensor,
    labels: Tensor,
    weights: Tensor,
    biases: Tensor,
    class_weight: TensorLike = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """`class_weight` multiplies the logits."""
    with ops.name_scope(name, "softmax_classifier", [tensor_in, labels]):
        logits = tf.nn.xw_plus_b(tensor_in, weights, biases)
        logits = logits if class_weight is None else logits * class_weight
        return tf.nn.softmax(logits), tf.losses.softmax_cross_entropy(labels, logits)


def embedding_lookup(params: TensorLike, ids: TensorLike, name: str = "embedding_lookup") -> Tensor:
    return tf.gather(tf.convert_to_tensor(params), ids, name=name)


def categorical_variable(
    tensor_in: TensorLike, n_classes: int, embedding_size: int, name: str
) -> Tensor:
    """A learned vector for each id."""
    with tf.variable_scope(name):
        table = tf.get_variable(f"{name}_embeddings", [n_classes, embedding_size])
        return embedding_lookup(table, tensor_in)
