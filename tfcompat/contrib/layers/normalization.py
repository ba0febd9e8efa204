"""Layer normalisation. tf-slim's uses another epsilon for float16."""

from __future__ import annotations

from typing import Any, Callable, Mapping, Sequence

from tfcompat.adapters.moments import moments
from tfcompat.backend import tf
from tfcompat.companions.loader import load
from tfcompat.types import Initializer, Reuse, Scope, Tensor, TensorLike, Variable

_slim, _utils = load("tf_slim"), load("tf_slim.layers.utils")
_add_arg_scope: Callable[[Any], Callable[..., Any]] = _slim.add_arg_scope
_EPSILON = 1e-12


@_add_arg_scope
def layer_norm(
    inputs: TensorLike,
    center: bool = True,
    scale: bool = True,
    activation_fn: Callable[[Tensor], Tensor] | None = None,
    reuse: Reuse = None,
    variables_collections: Sequence[str] | Mapping[str, Sequence[str]] | None = None,
    outputs_collections: str | Sequence[str] | None = None,
    trainable: bool = True,
    begin_norm_axis: int = 1,
    begin_params_axis: int = -1,
    scope: Scope | None = None,
) -> Tensor:
    """Standardise over the axes from `begin_norm_axis` on, then apply `gamma` and `beta`."""
    with tf.variable_scope(scope, "LayerNorm", [inputs], reuse=reuse) as opened:
        inputs = tf.convert_to_tensor(inputs)
        rank = inputs.shape.ndims
        if rank is None or max(begin_norm_axis, begin_params_axis) >= rank:
            raise ValueError(f"Inputs of shape {inputs.shape} lack the axes to normalise from.")
        shape = inputs.shape[begin_params_axis:]
        if not shape.is_fully_defined():
            raise ValueError(f"`gamma` and `beta` need a known shape, not {shape}.")

        def parameter(name: str, initializer: Initializer) -> Variable:
            return _slim.model_variable(
                name,
                shape=shape,
                dtype=inputs.dtype.base_dtype,
                initializer=initializer,
                collections=_utils.get_variable_collections(variables_collections, name),
                trainable=trainable,
            )

        beta = parameter("beta", tf.zeros_initializer()) if center else None
        gamma = parameter("gamma", tf.ones_initializer()) if scale else None
        axes = list(range(rank))[begin_norm_axis:]
        mean, variance = moments(inputs, axes, keep_dims=True)
        outputs = tf.nn.batch_normalization(inputs, mean, variance, beta, gamma, _EPSILON)
        outputs.set_shape(inputs.shape)
        outputs = outputs if activation_fn is None else activation_fn(outputs)
        return _utils.collect_named_outputs(outputs_collections, opened.name, outputs)
