"""Variants of Adam."""

from __future__ import annotations

from typing import Any, Sequence

from tfcompat.backend import ops, tf
from tfcompat.contrib.opt.updates import Updates, cast_for
from tfcompat.types import Operation, Tensor, TensorLike, Variable


class _Adam(Updates, tf.train.AdamOptimizer):
    _use_nesterov = False

    def _moments(self, var: Variable) -> list[Variable]:
        return [self.get_slot(var, "m"), self.get_slot(var, "v")]

    def _settings(self, var: Variable) -> list[Tensor]:
        return cast_for(var, self._lr_t, self._beta1_t, self._beta2_t, self._epsilon_t)

    def _unbiased_settings(self, var: Variable) -> list[Tensor]:
        """The settings, with a learning rate that includes Adam's bias correction."""
        rate, *others = self._settings(var)
        power1, power2 = cast_for(var, *self._get_beta_accumulators())
        return [rate * tf.sqrt(1 - power2) / (1 - power1), *others]

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        inputs = [*cast_for(var, *self._get_beta_accumulators()), *self._settings(var), grad]
        variables = [var, *self._moments(var)]
        return self._kernel("apply_adam", variables, *inputs, use_nesterov=self._use_nesterov)


class LazyAdamOptimizer(_Adam):
    """Adam that leaves alone the rows, and their moments, that a sparse gradient does not name."""

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        rate, beta1, beta2, epsilon = self._unbiased_settings(var)
        m, v = self._moments(var)
        mean = beta1 * tf.gather(m, rows) + (1 - beta1) * values
        square = beta2 * tf.gather(v, rows) + (1 - beta2) * tf.square(values)
        return tf.group(
            self._set_rows(m, rows, mean),
            self._set_rows(v, rows, square),
            self._subtract_rows(var, rows, rate * mean / (tf.sqrt(square) + epsilon)),
        )


class NadamOptimizer(_Adam):
    """Adam with Nesterov momentum."""

    _use_nesterov = True

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        rate, beta1, beta2, epsilon = self._unbiased_settings(var)
        m, v = self._moments(var)
        mean = tf.gather(self._blend_rows(m, rows, values, beta1), rows)
        square = tf.gather(self._blend_rows(v, rows, tf.square(values), beta2), rows)
        ahead = beta1 * mean + (1 - beta1) * values
        return tf.group(self._subtract_rows(var, rows, rate * ahead / (tf.sqrt(square) + epsilon)))


class _WithoutPowers(_Adam):
    """Adam without the two variables that hold the powers of its betas."""

    def _create_slots(self, var_list: Sequence[Variable]) -> None:
        for var in var_list:
            for slot in ("m", "v"):
                self._zeros_slot(var, slot, self._name)

    def _finish(self, update_ops: Sequence[Operation], name_scope: str) -> Operation:
        return tf.group(*update_ops, name=name_scope)


class AdaMaxOptimizer(_WithoutPowers):
    """Adam that scales by a fading maximum of the gradient's size."""

    def __init__(
        self,
        learning_rate: TensorLike = 0.001,
        beta1: TensorLike = 0.9,
        beta2: TensorLike = 0.999,
        epsilon: TensorLike = 1e-8,
        use_locking: bool = False,
        name: str = "AdaMax",
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)

    def _create_slots(self, var_list: Sequence[Variable]) -> None:
        first = min(var_list, key=lambda var: var.name)
        self._create_non_slot_variable(self._beta1, "beta1_power", first)
        super()._create_slots(var_list)

    def _get_beta_accumulators(self) -> Variable:
        with ops.init_scope():
            graph = None if tf.executing_eagerly() else tf.get_default_graph()
            return self._get_non_slot_variable("beta1_power", graph)

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        inputs = [*cast_for(var, self._get_beta_accumulators()), *self._settings(var), grad]
        return self._kernel("apply_ada_max", [var, *self._moments(var)], *inputs)

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        rate, beta1, beta2, epsilon = self._settings(var)
        (power,) = cast_for(var, self._get_beta_accumulators())
        m, v = self._moments(var)
        mean = beta1 * tf.gather(m, rows) + (1 - beta1) * values
        peak = tf.maximum(beta2 * tf.gather(v, rows), tf.abs(values))
        return tf.group(
            self._set_rows(m, rows, mean),
            self._set_rows(v, rows, peak),
            self._subtract_rows(var, rows, rate / (1 - power) * (mean / (peak + epsilon))),
        )

    def _finish(self, update_ops: Sequence[Operation], name_scope: str) -> Operation:
        power = self._get_beta_accumulators()
        with tf.control_dependencies(update_ops), ops.colocate_with(power):
            advanced = power.assign(power * self._beta1_t, use_locking=self._use_locking)
        return super()._finish([*update_ops, advanced], name_scope)


class AdamGSOptimizer(_WithoutPowers):
    """Adam that takes the number of steps so far from `global_step`."""

    def __init__(
        self,
        global_step: TensorLike = 0,
        learning_rate: TensorLike = 0.001,
        beta1: TensorLike = 0.9,
        beta2: TensorLike = 0.999,
        epsilon: TensorLike = 1e-8,
        use_locking: bool = False,
        name: str = "Adam",
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)
        self._global_step = global_step

    def _prepare(self) -> None:
        super()._prepare()
        self._global_step_on_worker = tf.cast(tf.identity(self._global_step) + 1, tf.float32)

    def _get_beta_accumulators(self) -> tuple[Tensor, ...]:
        return tuple(beta**self._global_step_on_worker for beta in (self._beta1_t, self._beta2_t))

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        rate, beta1, beta2, epsilon = self._unbiased_settings(var)
        m, v = self._moments(var)
        mean = self._blend_rows(m, rows, values, beta1)
        square = self._blend_rows(v, rows, tf.square(values), beta2)
        step = rate * mean / (tf.sqrt(square) + epsilon)
        return tf.group(tf.assign_sub(var, step, use_locking=self._use_locking))


class LazyAdamGSOptimizer(AdamGSOptimizer):
    """`AdamGSOptimizer` with the sparse update of `LazyAdamOptimizer`."""

    _update_rows: Any = LazyAdamOptimizer._update_rows
