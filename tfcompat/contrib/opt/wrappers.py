"""Optimizers that do something before or after another optimizer's step."""

from __future__ import annotations

import contextlib
import functools
from typing import Any, Mapping, Sequence

from tfcompat.adapters.tensors import after
from tfcompat.backend import ops, private, tf
from tfcompat.contrib.attributes import forwarded
from tfcompat.core.patching import Function
from tfcompat.types import Grads, Operation, Optimizer, Tensor, TensorLike, Variable


class _Wrapper(tf.train.Optimizer):
    get_slot, get_slot_names = forwarded("_opt", "get_slot"), forwarded("_opt", "get_slot_names")

    def __init__(self, opt: Optimizer, use_locking: bool, name: str) -> None:
        super().__init__(use_locking, name)
        self._opt = opt

    def compute_gradients(self, *args: Any, **kwargs: Any) -> list[tuple[Tensor, Variable]]:
        return self._opt.compute_gradients(*args, **kwargs)


class MovingAverageOptimizer(_Wrapper):
    """Keeps a moving average of each variable that `opt` trains."""

    def __init__(
        self,
        opt: Optimizer,
        average_decay: TensorLike = 0.9999,
        num_updates: TensorLike | None = None,
        sequential_update: bool = True,
    ) -> None:
        super().__init__(opt, False, "MovingAverage")
        self._optimizer, self._sequential_update = opt, sequential_update
        self._ema = tf.train.ExponentialMovingAverage(average_decay, num_updates)
        self._swapped_variable_name_map: dict[str, str] | None = None

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        pairs = list(grads_and_vars)
        step = self._opt.apply_gradients(pairs, global_step=global_step, name=name)
        trained = [var for grad, var in pairs if grad is not None]
        with tf.control_dependencies([step] if self._sequential_update else []):
            averaging = self._ema.apply(trained)
        averages = {var.op.name: self._ema.average(var).op.name for var in trained}
        self._swapped_variable_name_map = {**averages, **{b: a for a, b in averages.items()}}
        return tf.group(step, averaging, name="train_with_avg")

    def swapping_saver(
        self,
        var_list: Sequence[Variable] | dict[str, Variable] | None = None,
        name: str = "swapping_saver",
        **kwargs: object,
    ) -> tf.train.Saver:
        """A saver that stores each average under its variable's name, and the other way round."""
        partners = self._swapped_variable_name_map
        if partners is None:
            raise RuntimeError("There are no averages before `minimize` or `apply_gradients`.")
        saved = tf.global_variables() if var_list is None else var_list
        saved = saved if isinstance(saved, dict) else private.op_list_to_dict(saved)
        parts = {key: list(value) for key, value in saved.items() if _is_partitioned(value)}
        by_name = {**saved, **{part.op.name: part for each in parts.values() for part in each}}

        def swapped(own: str) -> Variable:
            other = partners.get(own, own)
            if other not in by_name:
                raise ValueError(f"`var_list` has {own}, so it needs {other} to swap it with.")
            return by_name[other]

        swaps = {
            key: [swapped(part.op.name) for part in parts[key]] if key in parts else swapped(key)
            for key in saved
        }
        return tf.train.Saver(swaps, name=name, **kwargs)


def _is_partitioned(value: object) -> bool:
    return isinstance(value, (list, private.PartitionedVariable))


class VariableClippingOptimizer(_Wrapper):
    """Limits the norm of some variables, along the given axes, after each step."""

    def __init__(
        self,
        opt: Optimizer,
        vars_to_clip_dims: Mapping[Variable, Sequence[int]],
        max_norm: TensorLike,
        use_locking: bool = False,
        colocate_clip_ops_with_vars: bool = False,
        name: str = "VariableClipping",
    ) -> None:
        super().__init__(opt, use_locking, name)
        self._vars_to_clip_dims = {var: list(axes) for var, axes in vars_to_clip_dims.items()}
        self._max_norm, self._colocates = max_norm, colocate_clip_ops_with_vars

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        pairs = [(grad, var) for grad, var in grads_and_vars]
        with ops.name_scope(name, self._name) as scope:
            step = self._opt.apply_gradients(pairs, global_step=global_step)
            with tf.control_dependencies([step]):
                clips = [
                    self._clip(grad, var)
                    for grad, var in pairs
                    if grad is not None and var in self._vars_to_clip_dims
                ]
            return tf.group(step, *clips, name=scope)

    def _clip(self, grad: Tensor | tf.IndexedSlices, var: Variable) -> Tensor:
        axes = self._vars_to_clip_dims[var]
        by_row = isinstance(grad, tf.IndexedSlices) and 0 not in axes
        with ops.colocate_with(var):
            rows = tf.unique(grad.indices).y if by_row else None
            value = tf.gather(var, rows) if by_row else var.read_value()
        with ops.colocate_with(var) if self._colocates else contextlib.nullcontext():
            excess = value - tf.clip_by_norm(value, self._max_norm, axes)
        with ops.colocate_with(var):
            if by_row:
                return tf.scatter_sub(var, rows, excess, self._use_locking)
            return tf.assign_sub(var, excess, self._use_locking)


class DropStaleGradientOptimizer(_Wrapper):
    """Skips gradients that were begun more than `staleness` global steps ago, and counts them."""

    def __init__(
        self,
        opt: Optimizer,
        staleness: int,
        use_locking: bool = False,
        name: str = "DropStaleGradient",
    ) -> None:
        super().__init__(opt, use_locking, name)
        self._staleness = staleness

    def compute_gradients(
        self, loss: Tensor, *args: object, **kwargs: object
    ) -> list[tuple[Tensor, Variable]]:
        # Adding zero takes a copy, which later steps do not change.
        with ops.colocate_with(loss):
            self._local_step = tf.train.get_global_step() + 0
        with tf.control_dependencies([self._local_step]):
            return super().compute_gradients(tf.identity(loss), *args, **kwargs)

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable = None, name: str | None = None
    ) -> Tensor:
        pairs = list(grads_and_vars)
        with ops.colocate_with(global_step):
            dropped = tf.get_variable(
                "stale_counter", [], initializer=tf.zeros_initializer(), trainable=False
            )
            with tf.control_dependencies([grad.op for grad, _ in pairs if grad is not None]):
                age = tf.reshape(global_step.read_value() - self._local_step, [])

        def apply() -> Tensor:
            return after([self._opt.apply_gradients(pairs, global_step, name)], 0.0)

        counted = dropped.assign_add(tf.cond(age > self._staleness, lambda: 1.0, apply))
        share = dropped / tf.cast(global_step + 1, tf.float32)
        tf.summary.scalar("Gradient staleness percentage", share)
        return counted


class MultitaskOptimizerWrapper:
    """Changes `opt` to leave a variable, and its slots, alone when its gradient is all zeros."""

    def __init__(self, opt: Optimizer) -> None:
        if not isinstance(opt, tf.train.Optimizer):
            raise TypeError(f"`opt` must be a tf.train.Optimizer, not {opt!r}.")
        self._opt = opt
        for hook in ("_apply_dense", "_apply_sparse"):
            for name in (hook, f"_resource{hook}"):
                setattr(opt, name, functools.partial(_unless_zero, getattr(opt, name)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._opt, name)


def _unless_zero(
    update: Function, grad: Tensor | tf.IndexedSlices, *args: object, **kwargs: object
) -> Operation:
    values = grad.values if isinstance(grad, tf.IndexedSlices) else grad
    is_used = tf.reduce_any(tf.not_equal(values, 0))
    return tf.cond(is_used, lambda: tf.group(update(grad, *args, **kwargs)), tf.no_op)


def clip_gradients_by_global_norm(
    gradients_variables: Grads, clip_norm: TensorLike = 20.0
) -> tuple[list[tuple[Tensor, Variable]], Tensor]:
    """The pairs with their gradients clipped together, and the norm before that."""
    gradients, variables = zip(*gradients_variables)
    clipped, norm = tf.clip_by_global_norm(gradients, clip_norm)
    return list(zip(clipped, variables)), norm
