"""Lets an optimizer state its update once, for reference and resource variables alike."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.backend import private, tf
from tfcompat.types import Operation, Tensor, TensorLike, Variable


class Updates:
    """Sends an optimizer's four hooks to `_update` and `_update_rows`. Rows are never repeated."""

    _use_locking: bool

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        raise NotImplementedError

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        raise NotImplementedError(f"{type(self).__name__} takes no sparse gradients.")

    def _apply_dense(self, grad: Tensor, var: Variable) -> Operation:
        return self._update(grad, var)

    def _resource_apply_dense(self, grad: Tensor, var: Variable) -> Operation:
        return self._update(grad, var)

    def _apply_sparse(self, grad: tf.IndexedSlices, var: Variable) -> Operation:
        return self._update_rows(grad.values, var, grad.indices)

    def _resource_apply_sparse(self, grad: Tensor, var: Variable, indices: Tensor) -> Operation:
        return self._update_rows(grad, var, indices)

    def _kernel(
        self, name: str, variables: Sequence[Variable], *inputs: Tensor, **options: object
    ) -> Operation:
        """Run one of TensorFlow's fused updates on a variable and its slots."""
        if private.is_resource_variable(variables[0]):
            name, variables = f"resource_{name}", [each.handle for each in variables]
        done = getattr(private.training_kernels, name)(
            *variables, *inputs, use_locking=self._use_locking, **options
        )
        return getattr(done, "op", done)

    def _set_rows(self, var: Variable, rows: Tensor, values: Tensor) -> Tensor:
        return tf.scatter_update(var, rows, values, use_locking=self._use_locking)

    def _subtract_rows(self, var: Variable, rows: Tensor, values: Tensor) -> Tensor:
        return tf.scatter_sub(var, rows, values, use_locking=self._use_locking)

    def _blend_rows(self, average: Variable, rows: Tensor, values: Tensor, decay: Tensor) -> Tensor:
        """Advance a moving average by a gradient that is zero outside `rows`."""
        faded = tf.assign(average, average * decay, use_locking=self._use_locking)
        with tf.control_dependencies([faded]):
            added = tf.scatter_add(average, rows, values * (1 - decay), self._use_locking)
        return tf.convert_to_tensor(added)


def cast_for(var: Variable, *values: TensorLike) -> list[Tensor]:
    return [tf.cast(value, var.dtype.base_dtype) for value in values]


def setting(value: TensorLike | Callable[[], TensorLike], name: str) -> Tensor:
    """A hyperparameter as a tensor. In eager code it may be a function, asked at each step."""
    return tf.convert_to_tensor(value() if callable(value) else value, name=name)
