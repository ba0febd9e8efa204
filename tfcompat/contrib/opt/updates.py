"""Lets an optimizer state its update once, for reference and resource variables alike."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.backend import private, tf


class Updates:
    """Sends an optimizer's four hooks to `_update` and `_update_rows`. Rows are never repeated."""

    _use_locking: bool

    def _update(self, grad: Any, var: Any) -> Any:
        raise NotImplementedError

    def _update_rows(self, values: Any, var: Any, rows: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} takes no sparse gradients.")

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        return self._update(grad, var)

    def _resource_apply_dense(self, grad: Any, var: Any) -> Any:
        return self._update(grad, var)

    def _apply_sparse(self, grad: Any, var: Any) -> Any:
        return self._update_rows(grad.values, var, grad.indices)

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        return self._update_rows(grad, var, indices)

    def _kernel(self, name: str, variables: Sequence[Any], *inputs: Any, **options: Any) -> Any:
        """Run one of TensorFlow's fused updates on a variable and its slots."""
        if private.is_resource_variable(variables[0]):
            name, variables = f"resource_{name}", [each.handle for each in variables]
        done = getattr(private.training_kernels, name)(
            *variables, *inputs, use_locking=self._use_locking, **options
        )
        return getattr(done, "op", done)

    def _set_rows(self, var: Any, rows: Any, values: Any) -> Any:
        return tf.scatter_update(var, rows, values, use_locking=self._use_locking)

    def _subtract_rows(self, var: Any, rows: Any, values: Any) -> Any:
        return tf.scatter_sub(var, rows, values, use_locking=self._use_locking)

    def _blend_rows(self, average: Any, rows: Any, values: Any, decay: Any) -> Any:
        """Advance a moving average by a gradient that is zero outside `rows`."""
        faded = tf.assign(average, average * decay, use_locking=self._use_locking)
        with tf.control_dependencies([faded]):
            added = tf.scatter_add(average, rows, values * (1 - decay), self._use_locking)
        return tf.convert_to_tensor(added)


def cast_for(var: Any, *values: Any) -> list[Any]:
    return [tf.cast(value, var.dtype.base_dtype) for value in values]


def setting(value: Any, name: str) -> Any:
    """A hyperparameter as a tensor. In eager code it may be a function, asked at each step."""
    return tf.convert_to_tensor(value() if callable(value) else value, name=name)
