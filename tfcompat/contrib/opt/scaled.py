"""Optimizers that adjust TensorFlow's momentum and Adagrad updates."""

from __future__ import annotations

import contextlib
from typing import Iterator, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.attributes import keep_arguments
from tfcompat.contrib.opt.updates import Updates, cast_for, setting
from tfcompat.types import Operation, Tensor, TensorLike, Variable


class LARSOptimizer(Updates, tf.train.Optimizer):
    """Momentum with a rate for each variable, from the ratio of its norm to its gradient's."""

    def __init__(
        self,
        learning_rate: TensorLike,
        momentum: float = 0.9,
        weight_decay: float = 0.0001,
        eeta: float = 0.001,
        epsilon: float = 0.0,
        name: str = "LARSOptimizer",
        skip_list: Sequence[str] | None = None,
        use_nesterov: bool = False,
    ) -> None:
        if min(momentum, weight_decay) < 0:
            raise ValueError("`momentum` and `weight_decay` cannot be negative.")
        super().__init__(False, name)
        keep_arguments(locals())

    def _create_slots(self, var_list: Sequence[Variable]) -> None:
        for var in var_list:
            self._zeros_slot(var, "momentum", self._name)

    def compute_lr(self, grad: Tensor, var: Variable) -> Tensor:
        (rate,) = cast_for(var, setting(self._learning_rate, "learning_rate"))
        if any(part in var.name for part in self._skip_list or ()):
            return rate
        size, slope = tf.norm(var), tf.norm(grad)
        trust = self._eeta * size / (slope + self._weight_decay * size + self._epsilon)
        return tf.where((size > 0) & (slope > 0), rate * trust, rate)

    def _with_momentum(self, kernel: str, var: Variable, *inputs: TensorLike) -> Operation:
        variables = [var, self.get_slot(var, "momentum")]
        inputs += tuple(cast_for(var, self._momentum))
        return self._kernel(kernel, variables, *inputs, use_nesterov=self._use_nesterov)

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        return self._with_momentum("apply_momentum", var, self.compute_lr(grad, var), grad)

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        """Sparse gradients take the plain rate."""
        (rate,) = cast_for(var, setting(self._learning_rate, "learning_rate"))
        return self._with_momentum("sparse_apply_momentum", var, rate, values, rows)


class RegAdagradOptimizer(Updates, tf.train.AdagradOptimizer):
    """Adagrad that can apply a regulariser's gradient without accumulating it."""

    def __init__(
        self,
        learning_rate: TensorLike,
        initial_accumulator_value: float = 0.1,
        use_locking: bool = False,
        name: str = "RegAdagrad",
    ) -> None:
        super().__init__(learning_rate, initial_accumulator_value, use_locking, name)
        self._should_update_slots = True

    @contextlib.contextmanager
    def avoid_updating_slots(self) -> Iterator[None]:
        """Updates that are built in this block leave the accumulators as they are."""
        before, self._should_update_slots = self._should_update_slots, False
        try:
            yield
        finally:
            self._should_update_slots = before

    def _adagrad(self, kernel: str, var: Variable, *gradient: Tensor) -> Operation:
        variables = [var, self.get_slot(var, "accumulator")]
        inputs = [*cast_for(var, self._learning_rate_tensor), *gradient]
        return self._kernel(kernel, variables, *inputs, update_slots=self._should_update_slots)

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        return self._adagrad("apply_adagrad", var, grad)

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        return self._adagrad("sparse_apply_adagrad", var, values, rows)
