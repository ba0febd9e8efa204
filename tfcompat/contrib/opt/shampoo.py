"""Shampoo, which preconditions a gradient along each of its axes in turn."""

from __future__ import annotations

from typing import Callable, Sequence, Union

from tfcompat.backend import ops, tf
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.opt.matrix_roots import matrix_inverse_pth_root, matrix_square_root
from tfcompat.contrib.opt.updates import Updates
from tfcompat.types import Operation, Tensor, TensorLike, Variable

# A value, or a function of the step.
_Setting = Union[TensorLike, Callable[[Tensor], TensorLike]]


class ShampooOptimizer(Updates, tf.train.Optimizer):
    """Axes beyond `max_matrix_size` get a diagonal. Rates and weights may depend on the step."""

    def __init__(
        self,
        global_step: TensorLike = 0,
        max_matrix_size: int = 768,
        gbar_decay: _Setting = 0.0,
        gbar_weight: _Setting = 1.0,
        mat_gbar_decay: _Setting = 1.0,
        mat_gbar_weight: _Setting = 1.0,
        learning_rate: _Setting = 1.0,
        svd_interval: _Setting = 1,
        precond_update_interval: _Setting = 1,
        epsilon: float = 1e-4,
        alpha: _Setting = 0.5,
        use_iterative_root: bool = False,
        use_locking: bool = False,
        name: str = "Shampoo",
    ) -> None:
        super().__init__(use_locking, name)
        keep_arguments(locals())

    def _create_slots(self, var_list: Sequence[Variable]) -> None:
        for var in var_list:
            with ops.colocate_with(var):
                self._zeros_slot(var, "gbar", self._name)
                for axis, size in enumerate(var.shape.as_list()):
                    is_full = size <= self._max_matrix_size
                    if is_full and self._svd_interval != 1:
                        self._get_or_make_slot(var, tf.eye(size), f"H_{axis}", self._name)
                    zeros = tf.zeros([size, size] if is_full else [size])
                    self._get_or_make_slot(var, zeros, f"Gbar_{axis}", self._name)

    def _prepare(self) -> None:
        self._step = tf.cast(self._global_step, tf.float32) + 1

    def _now(self, value: _Setting) -> TensorLike:
        return value(self._step) if callable(value) else value

    def _is_due(self, interval: _Setting) -> Tensor:
        return self._step % self._now(interval) < 1

    def _accumulate(self, slot: Variable, decay: _Setting, addition: Tensor) -> Tensor:
        """Decay `slot` and add to it. A decay of 0 returns `addition`, and leaves the slot."""
        if isinstance(decay, (int, float)) and decay == 0:
            return addition
        return tf.convert_to_tensor(tf.assign_add(slot, (self._now(decay) - 1) * slot + addition))

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        weighted = self._now(self._gbar_weight) * grad
        direction = self._accumulate(self.get_slot(var, "gbar"), self._gbar_decay, weighted)
        return tf.group(tf.assign_sub(var, self._preconditioned(direction, grad, var, None)))

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        shape = var.shape.as_list()
        if shape[0] <= self._max_matrix_size or self._gbar_decay != 0:
            return self._update(tf.unsorted_segment_sum(values, rows, shape[0]), var)
        return tf.group(tf.scatter_sub(var, rows, self._preconditioned(values, values, var, rows)))

    def _preconditioned(
        self, direction: Tensor, grad: Tensor, var: Variable, rows: Tensor | None
    ) -> Tensor:
        shape = var.shape.as_list()
        for axis, size in enumerate(shape):
            power = -self._now(self._alpha) / len(shape)
            # Both branches move the first axis to the end, so the loop restores the order.
            if size <= self._max_matrix_size:
                direction = tf.tensordot(
                    direction, self._matrix(grad, var, axis, power), [[0], [0]]
                )
            else:
                rolled = tf.transpose(direction, [*range(1, len(shape)), 0])
                direction = rolled * self._diagonal(grad, var, axis, power, rows)
        return self._now(self._learning_rate) * direction

    def _matrix(self, grad: Tensor, var: Variable, axis: int, power: TensorLike) -> Tensor:
        size, others = var.shape.as_list()[axis], _other_axes(var, axis)
        slot, interval = self.get_slot(var, f"Gbar_{axis}"), self._precond_update_interval

        def gather_statistics() -> Tensor:
            weight = self._now(self._mat_gbar_weight) * self._now(interval)
            outer = tf.tensordot(grad, grad, [others, others])
            return self._accumulate(slot, self._mat_gbar_decay, weight * outer)

        statistics = tf.cond(self._is_due(interval), gather_statistics, slot.read_value) / size
        kept = self.get_slot(var, f"H_{axis}")
        if kept is None:
            return self._root(statistics, size, power)
        return tf.cond(
            self._is_due(self._svd_interval),
            lambda: tf.identity(tf.assign(kept, self._root(statistics, size, power))),
            kept.read_value,
        )

    def _root(self, matrix: Tensor, size: int, power: TensorLike) -> Tensor:
        if self._use_iterative_root:
            half = matrix_square_root(matrix, size, ridge_epsilon=self._epsilon)
            return matrix_inverse_pth_root(half, size, 2 * power, ridge_epsilon=0.0)
        values, left, right = tf.svd(matrix + self._epsilon * tf.eye(size), full_matrices=True)
        return tf.matmul(right * tf.maximum(values, self._epsilon) ** power, left, transpose_b=True)

    def _diagonal(
        self, grad: Tensor, var: Variable, axis: int, power: TensorLike, rows: Tensor | None
    ) -> Tensor:
        slot, others = self.get_slot(var, f"Gbar_{axis}"), _other_axes(var, axis)
        squares = self._now(self._mat_gbar_weight) * tf.reduce_sum(tf.square(grad), others)
        if others and rows is None:
            squares /= var.shape.as_list()[axis]
        if axis or rows is None:
            total = self._accumulate(slot, self._mat_gbar_decay, squares)
        elif self._mat_gbar_decay == 1:
            total = tf.gather(tf.convert_to_tensor(tf.scatter_add(slot, rows, squares)), rows)
        else:
            raise AssertionError("Sparse gradients of a large variable need `mat_gbar_decay=1`.")
        return tf.where(total > 0, total**power, tf.zeros_like(total))


def _other_axes(var: Variable, axis: int) -> list[int]:
    return [each for each in range(var.shape.ndims) if each != axis]
