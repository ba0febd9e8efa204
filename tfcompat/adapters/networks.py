"""The functions of `tf.nn`, `tf.losses` and `tf.metrics` whose results have changed."""

from __future__ import annotations

import numbers
from typing import Any, Sequence

from tfcompat.adapters.arguments import is_dense
from tfcompat.adapters.tensors import shaped
from tfcompat.adapters.wrapping import adapter, adapter_by_name, like
from tfcompat.backend import private, tf
from tfcompat.core.patching import Function, wrapper
from tfcompat.types import DType, Initializer, Structure, Tensor, TensorLike

_SMALLEST_EPSILON = 1.001e-5


@adapter_by_name
def with_smallest_epsilon(normalise: Function, given: dict[str, Any]) -> Structure:
    """Fused batch normalization raised a smaller epsilon to what cuDNN then accepted."""
    if given.get("epsilon") is not None:
        given["epsilon"] = max(given["epsilon"], _SMALLEST_EPSILON)
    return normalise(**given)


@adapter
def of_any_rank(softmax: Function, logits: Tensor, name: str | None = None) -> Tensor:
    """`softmax` took any rank, and the oneDNN kernel now refuses more than five dimensions."""
    logits = tf.convert_to_tensor(logits)
    if (logits.shape.ndims or 0) <= 5:
        return softmax(logits, name)
    shape = tf.shape(logits)
    result = tf.reshape(softmax(tf.reshape(logits, [-1, shape[-1]])), shape, name)
    return shaped(result, logits.shape)


@adapter
def takes_the_larger(
    leaky_relu: Function, features: TensorLike, alpha: TensorLike = 0.2, name: str | None = None
) -> Tensor:
    """`leaky_relu` gave `max(x, alpha * x)`, which differs from today's for `alpha` above 1.

    Its gradient was the same as today's.
    """
    if not (isinstance(alpha, numbers.Real) and float(alpha) > 1 and is_dense(features)):
        return leaky_relu(features, alpha, name)
    with tf.name_scope(name, "LeakyRelu", [features]) as scope:
        sloped = leaky_relu(features, alpha)
        x = tf.cast(features, sloped.dtype)
        larger = tf.stop_gradient(tf.where_v2(x > 0, x * alpha, x))
        return tf.add(larger, sloped - tf.stop_gradient(sloped), scope)


def has_the_given_shape(transpose: Function) -> Function:
    """A transposed convolution now takes its static batch size from its input, known or not."""
    as_shape = private.constant_value_as_shape

    @like(transpose)
    def transposing(*args: object, **kwargs: object) -> Tensor:
        result = transpose(*args, **kwargs)
        if not tf.executing_eagerly():
            given = as_shape(result.op.inputs[0])
            if given.is_compatible_with(result.shape):
                result.set_shape(given)
        return result

    return transposing


@adapter
def counts_from_the_batch(pool: Function, *args: object, **kwargs: object) -> Structure:
    """On a CPU the indices counted from the start of the batch, and on a GPU from each image's."""
    kwargs.setdefault("include_batch_in_index", not runs_on_a_gpu(tf.constant(0.0).device))
    return pool(*args, **kwargs)


def runs_on_a_gpu(device: str) -> bool:
    return "CPU" not in device.upper() and bool(tf.config.experimental.get_visible_devices("GPU"))


@adapter_by_name
def smooths_by_axis_1(loss: Function, given: dict[str, Any]) -> Tensor:
    """The number of classes was taken from axis 1, even for labels of a higher rank."""
    amount, labels = given.get("label_smoothing", 0), given.get("onehot_labels")
    if amount > 0 and labels is not None and given.get("logits") is not None:
        given["logits"] = logits = tf.convert_to_tensor(given["logits"])
        given["onehot_labels"] = labels = tf.cast(labels, logits.dtype)
        if labels.shape.ndims not in (1, 2):
            share = amount / tf.cast(tf.shape(labels)[1], logits.dtype)
            given.update(onehot_labels=labels * (1.0 - amount) + share, label_smoothing=0)
    return loss(**given)


@wrapper
def counts_negative_labels(count: Function, labels: TensorLike, k: int) -> Tensor:
    """Average precision was divided by the width of dense labels, padding included."""
    return count(tf.zeros_like(labels) if is_dense(labels) else labels, k)


@adapter
def keeps_dtype(
    initialise: Function, self: Initializer, seed: int | None = None, dtype: DType = tf.float32
) -> None:
    """The Glorot initializers now forget the `dtype` that they are given."""
    initialise(self, seed)
    self.dtype = tf.variance_scaling_initializer(dtype=dtype).dtype


@adapter
def keeps_shapes_apart(
    shape_n: Function, input: Sequence[Tensor], *args: object, **kwargs: object
) -> list[Tensor]:
    """A convolution's gradient takes a batch from its queue, although the batch is fed.

    It asks for two shapes in one op, and the filter's is folded to a constant that waits for both.
    """
    return [shape_n([each], *args, **kwargs)[0] for each in input]
