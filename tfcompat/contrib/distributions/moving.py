"""Statistics in variables, which weigh older values exponentially less."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Collections, DType, Tensor, TensorLike, Variable


def _float_type(*values: Tensor) -> DType:
    dtypes = [each.dtype.base_dtype for each in values]
    if len(set(dtypes)) > 1 or not dtypes[0].is_floating:
        raise TypeError(f"A moving statistic needs one floating-point type, not {dtypes}.")
    return dtypes[0]


def assign_moving_mean_variance(
    mean_var: Variable,
    variance_var: Variable,
    value: TensorLike,
    decay: TensorLike,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """Takes `value` into the two variables, and gives their new values."""
    with tf.name_scope(name, "assign_moving_mean_variance"), tf.colocate_with(mean_var):
        dtype = _float_type(mean_var, variance_var)
        decay = tf.convert_to_tensor(decay, dtype)
        offset = tf.convert_to_tensor(value, dtype) - mean_var
        growth = decay * tf.square(offset) - variance_var
        return (
            tf.assign_add(mean_var, (1 - decay) * offset),
            tf.assign_add(variance_var, (1 - decay) * growth),
        )


def assign_log_moving_mean_exp(
    log_mean_exp_var: Variable, log_value: TensorLike, decay: TensorLike, name: str | None = None
) -> Tensor:
    """Updates the logarithm of a moving mean with the logarithm of a value."""
    with tf.name_scope(name, "assign_log_moving_mean_exp"), tf.colocate_with(log_mean_exp_var):
        dtype = _float_type(log_mean_exp_var)
        decay = tf.convert_to_tensor(decay, dtype)
        new = tf.convert_to_tensor(log_value, dtype) - log_mean_exp_var + tf.log1p(-decay)
        old = tf.log(decay) + tf.zeros_like(new)
        return log_mean_exp_var.assign_add(tf.reduce_logsumexp(tf.stack([old, new]), 0))


def moving_mean_variance(
    value: TensorLike,
    decay: TensorLike,
    collections: Collections | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """`assign_moving_mean_variance` on new variables, which start at 0."""
    with tf.variable_scope(name, "moving_mean_variance"):
        value = tf.convert_to_tensor(value)
        variance, mean = (
            tf.get_variable(
                each,
                value.shape,
                _float_type(value),
                tf.zeros_initializer(),
                trainable=False,
                collections=collections,
            )
            for each in ("moving_variance", "moving_mean")
        )
        return assign_moving_mean_variance(mean, variance, value, decay)
