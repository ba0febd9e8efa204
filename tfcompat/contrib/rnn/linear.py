"""The projections and normalisation that cells build in the current variable scope."""

from __future__ import annotations

from typing import Sequence

from tfcompat.adapters.moments import moments
from tfcompat.backend import nest, tf
from tfcompat.contrib.rnn.shapes import depth, static_size
from tfcompat.types import Cell, DType, Initializer, Tensor, Variable

_NORM_EPSILON = 1e-12


class Linear:
    """Multiplies matrices, joined side by side, by the variable `kernel`, and adds `bias`."""

    def __init__(
        self,
        args: Tensor | Sequence[Tensor],
        output_size: int,
        build_bias: bool,
        bias_initializer: Initializer | None = None,
        kernel_initializer: Initializer | None = None,
    ) -> None:
        parts = [] if args is None else nest.flatten(args)
        if not parts:
            raise ValueError("`args` must be a matrix or a list of matrices.")
        rows, dtype = sum(depth(part.shape) for part in parts), parts[0].dtype
        self._build_bias = build_bias
        self._weights = tf.get_variable("kernel", [rows, output_size], dtype, kernel_initializer)
        if build_bias:
            self._biases = whole_bias(output_size, dtype, bias_initializer)

    def __call__(self, args: Tensor | Sequence[Tensor]) -> Tensor:
        product = tf.matmul(joined(args), self._weights)
        return tf.nn.bias_add(product, self._biases) if self._build_bias else product


def linear(
    args: Tensor | Sequence[Tensor],
    output_size: int,
    bias: bool,
    bias_initializer: Initializer | None = None,
    kernel_initializer: Initializer | None = None,
) -> Tensor:
    """Builds a `Linear` and applies it."""
    return Linear(args, output_size, bias, bias_initializer, kernel_initializer)(args)


def kept_linear(
    cell: Cell, attribute: str, args: Tensor | Sequence[Tensor], output_size: int, bias: bool = True
) -> Tensor:
    """Applies the `Linear` in an attribute of `cell`, which the first call builds."""
    if getattr(cell, attribute) is None:
        setattr(cell, attribute, Linear(args, output_size, bias))
    return getattr(cell, attribute)(args)


def joined(args: Tensor | Sequence[Tensor]) -> Tensor:
    parts = nest.flatten(args)
    return parts[0] if len(parts) == 1 else tf.concat(parts, 1)


def whole_bias(size: int, dtype: DType, initializer: Initializer | None = None) -> Variable:
    """The variable `bias`, which the scope's partitioner does not split."""
    with tf.variable_scope(tf.get_variable_scope(), auxiliary_name_scope=False) as scope:
        scope.set_partitioner(None)
        chosen = tf.zeros_initializer() if initializer is None else initializer
        return tf.get_variable("bias", [size], dtype, chosen)


def zero_vector(name: str, size: int, dtype: DType) -> Variable:
    return tf.get_variable(name, [size], dtype, tf.zeros_initializer())


def layer_norm(g: float, b: float, inp: Tensor, scope: str) -> Tensor:
    """Normalises each row, then scales and shifts it by variables that start at `g` and `b`."""
    with tf.variable_scope(scope):
        gamma, beta = (
            tf.get_variable(name, [static_size(inp, -1)], inp.dtype, tf.constant_initializer(start))
            for name, start in (("gamma", g), ("beta", b))
        )
        mean, variance = moments(inp, list(range(1, inp.shape.ndims)), keep_dims=True)
        return tf.nn.batch_normalization(inp, mean, variance, beta, gamma, _NORM_EPSILON)


def shards(name: str, shape: list[int], dtype: DType, num_shards: int) -> list[Variable]:
    """Variables `name_0`, `name_1` and so on, which share the rows of `shape` evenly."""
    if num_shards > shape[0]:
        raise ValueError(f"A variable of shape {shape} has too few rows for {num_shards} shards.")
    rows, spare = divmod(shape[0], num_shards)
    return [
        tf.get_variable(f"{name}_{index}", [rows + (index < spare), *shape[1:]], dtype)
        for index in range(num_shards)
    ]


def sharded_matrix(name: str, shape: list[int], dtype: DType, num_shards: int) -> Tensor:
    """The `shards` as one tensor."""
    parts = shards(name, shape, dtype, num_shards)
    return parts[0] if len(parts) == 1 else tf.concat(parts, 0, name=f"{name}/concat")


def convolve(
    args: list[Tensor],
    filter_size: Sequence[int],
    num_features: int,
    bias: bool,
    bias_start: float = 0.0,
) -> Tensor:
    """Convolves tensors of 1 to 3 spatial dimensions, joined by channel, keeping their size."""
    rank, dtype = args[0].shape.ndims, args[0].dtype
    if rank not in (3, 4, 5):
        raise ValueError(f"A convolution needs inputs of rank 3, 4 or 5, not {args[0].shape}.")
    channels = sum(depth(each.shape, rank) for each in args)
    kernel = tf.get_variable("kernel", [*filter_size, channels, num_features], dtype)
    result = tf.nn.convolution(tf.concat(args, rank - 1), kernel, "SAME")
    if not bias:
        return result
    start = tf.constant_initializer(bias_start)
    return result + tf.get_variable("biases", [num_features], dtype, start)
