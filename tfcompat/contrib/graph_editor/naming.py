"""Scopes, and the placeholders that stand where a graph was cut."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import DType, Shape, Tensor


def scope_finalize(scope: str) -> str:
    return scope if not scope or scope.endswith("/") else f"{scope}/"


def scope_dirname(scope: str) -> str:
    return scope[: scope.rfind("/") + 1]


def scope_basename(scope: str) -> str:
    return scope.rpartition("/")[2]


def placeholder_name(
    t: Tensor | None = None, scope: str | None = None, prefix: str = "geph"
) -> str:
    """The name for a stand-in for `t`, by default in the scope of `t`."""
    if t is None:
        return scope_finalize(scope or "") + prefix
    if not isinstance(t, tf.Tensor):
        raise TypeError(f"Expected a tf.Tensor, not {type(t)}.")
    name = scope_basename(t.op.name)
    if not name.startswith(f"{prefix}__"):
        name = f"{prefix}__{name}_{t.value_index}"
    return (scope_dirname(t.op.name) if scope is None else scope_finalize(scope)) + name


def make_placeholder_from_tensor(
    t: Tensor, scope: str | None = None, prefix: str = "geph"
) -> Tensor:
    return tf.placeholder(t.dtype, t.shape, placeholder_name(t, scope, prefix))


def make_placeholder_from_dtype_and_shape(
    dtype: DType, shape: Shape | None = None, scope: str | None = None, prefix: str = "geph"
) -> Tensor:
    return tf.placeholder(dtype, shape, placeholder_name(None, scope, prefix))
