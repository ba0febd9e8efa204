"""Casts, comparisons and products whose results have changed."""

from __future__ import annotations

import numbers
from typing import Any, Callable

import numpy as np

from tfcompat.adapters.arguments import is_dense
from tfcompat.adapters.wrapping import adapter, adapter_by_name, by_name, like
from tfcompat.backend import constant_value, features, tf
from tfcompat.core.patching import Function, wrapper
from tfcompat.types import Operation, Structure, Tensor, TensorLike

WIDER = {**dict.fromkeys([tf.int8, tf.int16, tf.uint8, tf.uint16], tf.int32), tf.uint32: tf.int64}


@adapter
def wraps_around(cast: Function, x: TensorLike, *args: object, **kwargs: object) -> Tensor:
    """A float that was cast to a narrow integer type wrapped around, and now may be clamped."""
    target = args[0] if args else kwargs.get("dtype", kwargs.get("DstT"))
    wider = target is not None and WIDER.get(tf.as_dtype(target).base_dtype)
    if wider:
        x = x if isinstance(getattr(x, "dtype", None), tf.DType) else tf.convert_to_tensor(x)
        if x.dtype.is_floating:
            x = cast(x, wider, name="Widen")
    return cast(x, *args, **kwargs)


def maximum_skipping_nan(maximum: Function) -> Function:
    return _skipping_nan(maximum, "Maximum", tf.less, tf.greater_equal)


def minimum_skipping_nan(minimum: Function) -> Function:
    return _skipping_nan(minimum, "Minimum", tf.greater, tf.less_equal)


def _skipping_nan(choose: Function, default_name: str, loses: Function, wins: Function) -> Function:
    """The first operand was kept unless it lost, so a NaN in the second one was dropped."""

    def gradient(op: Operation, grad: Tensor) -> list[Tensor | None]:
        # A selection's own gradient differs only where there is a NaN.
        _, y, x = op.inputs
        to_x, zeros = wins(x, y), tf.zeros_like(grad)
        parts = tf.where_v2(to_x, zeros, grad), tf.where_v2(to_x, grad, zeros)
        shapes = tf.shape(y), tf.shape(x)
        axes = tf.raw_ops.BroadcastGradientArgs(s0=shapes[0], s1=shapes[1])
        return [None, *map(tf.reshape, map(tf.reduce_sum, parts, axes), shapes)]

    @like(choose)
    def choosing(x: TensorLike, y: TensorLike, *args: object, **kwargs: object) -> Tensor:
        if not (is_dense(x) and is_dense(y) and _may_have_its_own_nan(y, x)):
            return choose(x, y, *args, **kwargs)
        name = by_name(choose, (x, y, *args), kwargs).get("name")
        with tf.name_scope(name, default_name, [x, y]) as scope:
            x = tf.convert_to_tensor(x, y.dtype.base_dtype if tf.is_tensor(y) else None)
            y = tf.convert_to_tensor(y, x.dtype.base_dtype)
            result = tf.where_v2(loses(x, y), y, x, name=scope)
        if not tf.executing_eagerly():
            result.op._gradient_function = gradient
        return result

    return choosing if features.MAXIMUM_PASSES_NAN_ON else choose


def _may_have_its_own_nan(y: TensorLike, x: TensorLike) -> bool:
    if not tf.is_tensor(y):
        values = np.asarray(y) if isinstance(y, (numbers.Real, np.ndarray)) else np.zeros(())
        return values.dtype.kind == "f" and bool(np.isnan(values).any())
    if not y.dtype.is_floating or tf.is_tensor(x) and x.dtype.base_dtype != y.dtype.base_dtype:
        return False
    if tf.executing_eagerly() or not isinstance(y, tf.Tensor):
        return True
    if _is_scaled_down(x, y):
        return False
    known = constant_value(y)
    return known is None or bool(np.isnan(known.astype(np.float64)).any())


def _is_scaled_down(x: TensorLike, y: Tensor) -> bool:
    """A leaky ReLU, `maximum(alpha * y, y)`, has a NaN in both operands or in neither.

    TensorFlow fuses that pattern into one op, which is wrong if `alpha` is above 1.
    """
    op = getattr(x, "op", None)
    others = [each for each in op.inputs if each is not y] if op and op.type == "Mul" else []
    alpha = constant_value(others[0]) if len(others) == 1 else None
    return alpha is not None and bool(np.all(alpha <= 1))


@adapter
def keeps_rank(multiply: Function, *args: object, **kwargs: object) -> Tensor:
    """Matrix products did not broadcast, so an operand of unknown rank had the other's rank."""
    if tf.executing_eagerly():
        return multiply(*args, **kwargs)
    if len(args) >= 2:
        return multiply(*_of_one_rank(*args[:2]), *args[2:], **kwargs)
    given = by_name(multiply, args, kwargs)
    operands = [name for name in ("a", "b", "x", "y", "weights") if name in given]
    if len(operands) == 2:
        given.update(zip(operands, _of_one_rank(*(given[name] for name in operands))))
    return multiply(**given)


def _of_one_rank(*operands: TensorLike) -> list[TensorLike]:
    if not all(map(is_dense, operands)):
        return list(operands)
    ranks = [each.shape.ndims if tf.is_tensor(each) else _depth(each) for each in operands]
    known = [rank for rank in ranks if rank is not None]
    if len(known) != 1 or known[0] < 2:
        return list(operands)
    return [
        tf.ensure_shape(each, [None] * known[0]) if rank is None else each
        for each, rank in zip(operands, ranks)
    ]


def _depth(value: TensorLike) -> int | None:
    return (
        np.ndim(value) if isinstance(value, np.ndarray) else tf.convert_to_tensor(value).shape.ndims
    )


@adapter
def divides_in_python(
    divide: Function, x: TensorLike, y: TensorLike, name: str | None = None
) -> TensorLike:
    """Without a name, `divide` was the operator `/`, so numbers and arrays gave no tensor."""
    is_plain = all(isinstance(each, (numbers.Number, np.ndarray)) for each in (x, y))
    return x / y if is_plain and name is None else divide(x, y, name)


@adapter
def zero_for_reals(angle: Function, input: TensorLike, name: str | None = None) -> Tensor:
    """The angle of a negative real number was 0."""
    if not isinstance(getattr(input, "dtype", None), tf.DType) or input.dtype.is_complex:
        return angle(input, name)
    with tf.name_scope(name, "Angle", [input]):
        return tf.zeros_like(input)


@adapter
def variance_of_integers(
    variance: Function,
    input_tensor: TensorLike,
    axis: TensorLike = None,
    keepdims: bool = False,
    name: str | None = None,
) -> Tensor:
    """Integers were accepted, and each of the two means was rounded toward zero."""
    x = tf.convert_to_tensor(input_tensor) if is_dense(input_tensor) else input_tensor
    if not x.dtype.is_integer:
        return variance(x, axis, keepdims, name)
    with tf.name_scope(name, "reduce_variance", [x]):
        return tf.reduce_mean(tf.square(x - tf.reduce_mean(x, axis, True)), axis, keepdims)


@adapter
def one_op_for_scalars(
    linspace: Function,
    start: TensorLike,
    stop: TensorLike,
    num: TensorLike,
    name: str | None = None,
    **later: object,
) -> Tensor:
    """It was one op, which gave a vector whatever was known about its arguments."""
    tensors = [each for each in (start, stop) if tf.is_tensor(each)]
    first = tf.convert_to_tensor(tensors[0] if tensors else start)
    are_scalars = not first.shape.ndims and (tf.is_tensor(stop) or np.ndim(stop) == 0)
    if later or not are_scalars or first.dtype.base_dtype not in (tf.float32, tf.float64):
        return linspace(start, stop, num, name, **later)
    if any(each.shape.ndims for each in tensors):
        return linspace(start, stop, num, name)
    return tf.raw_ops.LinSpace(start=start, stop=stop, num=num, name=name)


@adapter_by_name
def sums_weights_by_segment(bincount: Function, given: dict[str, Any]) -> Tensor:
    """Weights were summed by segment, which has a gradient. Today's `Bincount` has none."""
    if given.get("weights") is None or not is_dense(given["arr"]):
        return bincount(**given)
    with tf.name_scope(given.pop("name", None), "bincount"):
        weights, ids = given.pop("weights"), tf.convert_to_tensor(given["arr"], tf.int32)
        limit = tf.size(bincount(**{**given, "arr": tf.maximum(ids, 0)}))
        return tf.unsorted_segment_sum(weights, tf.where_v2(ids < limit, ids, -1), limit)


def no_gradient(_: Function) -> None:
    """`RGBToHSV` and `SparseToDense` passed no gradient on, and now they do."""


@wrapper
def flat_where_x_is_zero(
    gradient: Callable[[Operation, Tensor], Structure], op: Operation, grad: Tensor
) -> tuple[Tensor, Tensor]:
    """The slope of `xlogy` along `x` was 0 at `x == 0`, where it is now `log(y)`."""
    along_x, along_y = gradient(op, grad)
    return tf.where_v2(tf.equal(op.inputs[0], 0), tf.zeros_like(along_x), along_x), along_y


def dense_gradient(gradient: Function) -> Function:
    """A sum now passes a sparse gradient on, so optimizers skip the other rows' momentum."""
    return lambda op, grad: gradient(
        op, tf.convert_to_tensor(grad) if isinstance(grad, tf.IndexedSlices) else grad
    )
