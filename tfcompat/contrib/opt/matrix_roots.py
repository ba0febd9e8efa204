"""Roots of symmetric positive matrices, by iterations that only multiply."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike


def matrix_square_root(
    mat_a: TensorLike, mat_a_size: TensorLike, iter_count: int = 100, ridge_epsilon: float = 1e-4
) -> Tensor:
    """The Newton-Schulz iteration, stopped one step before its error grows."""
    eye = tf.eye(tf.cast(mat_a_size, tf.int32))
    target = mat_a + ridge_epsilon * eye
    scale = tf.norm(target)

    def improves(
        count: Tensor, _: Tensor, root: Tensor, inverse: Tensor, error: Tensor, before: Tensor
    ) -> Tensor:
        return (count < iter_count) & (error < before)

    def refine(
        count: Tensor, _: Tensor, root: Tensor, inverse: Tensor, error: Tensor, before: Tensor
    ) -> tuple[Tensor, ...]:
        correction = (3 * eye - inverse @ root) / 2
        better = root @ correction
        miss = tf.norm(target - scale * (better @ better)) / scale
        return count + 1, root, better, correction @ inverse, miss, error

    start = 0, target / scale, target / scale, eye, scale, scale + 1
    return tf.while_loop(improves, refine, start)[1] * tf.sqrt(scale)


def matrix_inverse_pth_root(
    mat_g: TensorLike,
    mat_g_size: TensorLike,
    alpha: float,
    iter_count: int = 100,
    epsilon: float = 1e-6,
    ridge_epsilon: float = 1e-6,
) -> Tensor:
    """`mat_g` to the power `alpha`, which is -1/p for a whole p, by coupled Newton steps."""
    if mat_g_size == 1:
        return (mat_g + ridge_epsilon) ** alpha
    p = -1 / alpha
    if p < 1 or p != int(p):
        raise AssertionError(f"`alpha` must be -1/p for a positive whole p, not {alpha}.")
    eye = tf.eye(tf.cast(mat_g_size, tf.int32))
    target = mat_g + ridge_epsilon * eye
    scale = (1 + p) / (2 * tf.norm(target))

    def is_far(count: Tensor, rest: Tensor, root: Tensor) -> Tensor:
        return (count < iter_count) & (tf.reduce_max(tf.abs(rest - eye)) > epsilon)

    def refine(count: Tensor, rest: Tensor, root: Tensor) -> tuple[Tensor, ...]:
        correction = eye + alpha * (rest - eye)
        for _ in range(int(p)):
            rest = correction @ rest
        return count + 1, rest, root @ correction

    return tf.while_loop(is_far, refine, (0, target * scale, eye * scale**-alpha))[2]
