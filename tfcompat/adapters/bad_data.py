"""Errors that 1.13.1 raised, where TensorFlow now goes on with a NaN or a made-up value."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.adapters.tensors import after
from tfcompat.adapters.wrapping import adapter, adapter_by_name
from tfcompat.backend import tf
from tfcompat.core.patching import Function, wrapper
from tfcompat.types import FeatureColumn, Operation, SparseTensor, Tensor, TensorLike


def _only_if(holds: Tensor, message: str, tensor: Tensor, name: str | None = None) -> Tensor:
    return after([tf.Assert(tf.reduce_all(holds), [message])], tensor, name)


def _are_below(ids: Tensor, limit: TensorLike) -> Tensor:
    return tf.logical_and(ids >= 0, ids < tf.cast(limit, ids.dtype))


@adapter
def raises_on_failure(cholesky: Function, input: TensorLike, name: str | None = None) -> Tensor:
    """`cholesky` raised an error for a matrix that it could not factorise, and now gives NaN.

    A NaN that was already in the matrix was passed on.
    """
    with tf.name_scope(name, "Cholesky", [input]) as scope:
        matrix = tf.convert_to_tensor(input)
        factor = cholesky(matrix)
        had_nan, has_nan = (
            tf.reduce_any(tf.is_nan(tf.real(each)), [-2, -1])
            for each in (tf.matrix_band_part(matrix, -1, 0), factor)
        )
        # Programs look for the first sentence.
        message = "Cholesky decomposition was not successful. Is the matrix positive definite?"
        return _only_if(had_nan | ~has_nan, message, factor, scope)


@adapter
def by_cholesky(logdet: Function, matrix: TensorLike, name: str | None = None) -> Tensor:
    """It refused a matrix that was not positive definite."""
    with tf.name_scope(name, "logdet", [matrix]):
        factor = raises_on_failure(tf.cholesky)(matrix)
        return 2.0 * tf.reduce_sum(tf.log(tf.real(tf.matrix_diag_part(factor))), -1)


@adapter
def checks_the_diagonal(
    solve: Function,
    matrix: TensorLike,
    rhs: TensorLike,
    lower: bool = True,
    adjoint: bool = False,
    name: str | None = None,
) -> Tensor:
    with tf.name_scope(name, "MatrixTriangularSolve", [matrix, rhs]) as scope:
        matrix = tf.convert_to_tensor(matrix)
        is_regular = tf.not_equal(tf.matrix_diag_part(matrix), 0)
        solution = solve(matrix, rhs, lower, adjoint)
        return _only_if(is_regular, "Input matrix is not invertible.", solution, scope)


@adapter
def checks_targets(
    in_top_k: Function,
    predictions: TensorLike,
    targets: TensorLike,
    *args: object,
    **kwargs: object,
) -> Tensor:
    with tf.name_scope(None, "check_targets", [predictions, targets]):
        predictions, targets = map(tf.convert_to_tensor, (predictions, targets))
        if targets.dtype.is_integer and predictions.shape.ndims in (2, None):
            are_classes = _are_below(targets, tf.shape(predictions)[1])
            targets = _only_if(are_classes, "A target is out of range.", targets)
    return in_top_k(predictions, targets, *args, **kwargs)


@adapter
def checks_the_norm(
    clip: Function,
    t_list: Sequence[TensorLike],
    clip_norm: TensorLike,
    use_norm: TensorLike = None,
    name: str | None = None,
) -> tuple[list[Tensor], Tensor]:
    norm = tf.global_norm(t_list, name) if use_norm is None else use_norm
    # Programs look for this text.
    norm = tf.verify_tensor_all_finite(norm, "Found Inf or NaN global norm.")
    return clip(t_list, clip_norm, norm, name)


@wrapper
def checks_ids(transform: Function, column: FeatureColumn, inputs: object) -> SparseTensor:
    """An identity column with no default value refused an id that had no bucket."""
    ids = transform(column, inputs)
    if column.default_value is not None:
        return ids
    message = f"Column {column.key!r} has an id outside [0, {column.num_buckets})."
    values = _only_if(_are_below(ids.values, column.num_buckets), message, ids.values)
    return tf.SparseTensor(ids.indices, values, ids.dense_shape)


@adapter_by_name
def checks_channels(convolve: Function, given: dict[str, Any]) -> Tensor:
    """A filter with too few input channels now makes a grouped convolution."""
    data = next((key for key in ("input", "value", "x") if given.get(key) is not None), None)
    kernel = next((k for k in ("filter", "filters", "kernel") if given.get(k) is not None), None)
    if data is None or kernel is None:
        return convolve(**given)
    x = given[data] = tf.convert_to_tensor(given[data])
    w = given[kernel] = tf.convert_to_tensor(given[kernel], preferred_dtype=x.dtype.base_dtype)
    axis = 1 if given.get("data_format") in ("NCW", "NCHW", "NCDHW", b"NCHW") else -1
    has, takes = _size(x, axis), _size(w, -2)
    if has is None or takes is None:
        agree = tf.equal(tf.shape(x)[axis], tf.shape(w)[-2])
        given[data] = _only_if(agree, "The input and the filter differ in their channels.", x)
    _require_equal_channels(has, takes)
    return convolve(**given)


@adapter_by_name
def checks_pointwise_channels(convolve: Function, given: dict[str, Any]) -> Tensor:
    for key in ("depthwise_filter", "pointwise_filter"):
        given[key] = tf.convert_to_tensor(given.get(key), name=key)
    has = given["depthwise_filter"].shape[2:].num_elements()
    _require_equal_channels(has, _size(given["pointwise_filter"], -2))
    return convolve(**given)


def _require_equal_channels(has: int | None, takes: int | None) -> None:
    if None not in (has, takes) and has != takes:
        raise ValueError(
            f"Dimensions must be equal, but are {has} and {takes}: "
            "the input has another number of channels than the filter takes."
        )


def _size(tensor: Tensor, axis: int) -> int | None:
    return tensor.shape.as_list()[axis] if (tensor.shape.ndims or 0) >= 2 else None


@adapter
def fails_when_run(check: Function, *args: object, **kwargs: object) -> Operation:
    """An assertion about constants now fails as it is built, even in a branch that never runs."""
    try:
        return check(*args, **kwargs)
    except tf.errors.InvalidArgumentError as error:
        if tf.executing_eagerly():
            raise
        return tf.Assert(False, [error.message])


def compares_when_run(compare: Function) -> Function:
    """An assertion about constants now fails as it is built, which only `assert_equal` did.

    This covers the assertions that TensorFlow and Estimator make themselves.
    """
    deferring = fails_when_run(compare)

    def comparing(symbol: str, *args: object, **kwargs: object) -> Operation:
        return (compare if symbol == "==" else deferring)(symbol, *args, **kwargs)

    return comparing
