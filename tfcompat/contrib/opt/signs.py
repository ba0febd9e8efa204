"""AddSign and PowerSign, which step further where a gradient agrees in sign with its average."""

from __future__ import annotations

import math
from typing import Sequence

from tfcompat.backend import tf
from tfcompat.contrib.opt.updates import Updates, cast_for
from tfcompat.types import Grads, Operation, Tensor, TensorFn, TensorLike, Variable


class _SignOptimizer(Updates, tf.train.Optimizer):
    _kernel_name: str

    def __init__(
        self,
        rate: TensorLike,
        strength: TensorLike,
        beta: TensorLike,
        decay: TensorFn | None,
        use_locking: bool,
        name: str,
    ) -> None:
        super().__init__(use_locking, name)
        self._lr, self._strength, self._beta, self._sign_decay_fn = rate, strength, beta, decay

    def _multiplier(self, strength: Tensor, agreement: Tensor) -> Tensor:
        raise NotImplementedError

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        decay = 1.0 if self._sign_decay_fn is None else self._sign_decay_fn(global_step)
        self._sign_decay_t = tf.convert_to_tensor(decay, name="sign_decay")
        return super().apply_gradients(grads_and_vars, global_step, name)

    def _create_slots(self, var_list: Sequence[Variable]) -> None:
        for var in var_list:
            self._zeros_slot(var, "m", self._name)

    def _settings(self, var: Variable) -> list[Tensor]:
        return cast_for(var, self._lr, self._strength, self._sign_decay_t, self._beta)

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        variables = [var, self.get_slot(var, "m")]
        return self._kernel(self._kernel_name, variables, *self._settings(var), grad)

    def _update_rows(self, values: Tensor, var: Variable, rows: Tensor) -> Operation:
        rate, strength, decay, beta = self._settings(var)
        mean = tf.gather(self._blend_rows(self.get_slot(var, "m"), rows, values, beta), rows)
        multiplier = self._multiplier(strength, decay * tf.sign(mean) * tf.sign(values))
        return tf.group(self._subtract_rows(var, rows, rate * multiplier * values))


class AddSignOptimizer(_SignOptimizer):
    """Multiplies each step by `alpha` plus the agreement, which is 1, 0 or -1."""

    _kernel_name = "apply_add_sign"

    def __init__(
        self,
        learning_rate: TensorLike = 0.1,
        alpha: TensorLike = 1.0,
        beta: TensorLike = 0.9,
        sign_decay_fn: TensorFn | None = None,
        use_locking: bool = False,
        name: str = "AddSignOptimizer",
    ) -> None:
        super().__init__(learning_rate, alpha, beta, sign_decay_fn, use_locking, name)

    def _multiplier(self, strength: Tensor, agreement: Tensor) -> Tensor:
        return strength + agreement


class PowerSignOptimizer(_SignOptimizer):
    """Multiplies each step by `base` to the power of the agreement."""

    _kernel_name = "apply_power_sign"

    def __init__(
        self,
        learning_rate: TensorLike = 0.1,
        base: float = math.e,
        beta: TensorLike = 0.9,
        sign_decay_fn: TensorFn | None = None,
        use_locking: bool = False,
        name: str = "PowerSignOptimizer",
    ) -> None:
        super().__init__(learning_rate, math.log(base), beta, sign_decay_fn, use_locking, name)

    def _multiplier(self, strength: Tensor, agreement: Tensor) -> Tensor:
        return tf.exp(strength * agreement)


def get_linear_decay_fn(decay_steps: TensorLike) -> TensorFn:
    """Falls from 1 to 0 in a straight line."""
    return lambda global_step: 1 - _steps(global_step, decay_steps) / _real(decay_steps)


def get_cosine_decay_fn(
    decay_steps: TensorLike, num_periods: float = 0.5, zero_after: float | None = None
) -> TensorFn:
    """Swings between 1 and 0, `num_periods` times there and back."""

    def decay(global_step: TensorLike) -> Tensor:
        periods = num_periods * _steps(global_step, decay_steps) / _real(decay_steps)
        return _cosine(2 * periods, periods, zero_after)

    return decay


def get_restart_decay_fn(
    decay_steps: TensorLike, num_periods: float = 1, zero_after: float | None = None
) -> TensorFn:
    """Falls from 1 to 0 along a cosine, `num_periods` times over."""

    def decay(global_step: TensorLike) -> Tensor:
        steps, span = num_periods * _steps(global_step, decay_steps), _real(decay_steps)
        return _cosine(steps % span / span, steps / span, zero_after)

    return decay


def _real(value: TensorLike) -> Tensor:
    return tf.cast(value, tf.float32)


def _steps(global_step: TensorLike, decay_steps: TensorLike) -> Tensor:
    if global_step is None:
        raise ValueError("A sign decay needs the `global_step`.")
    return tf.minimum(_real(global_step), _real(decay_steps))


def _cosine(half_turns: Tensor, periods: Tensor, zero_after: float | None) -> Tensor:
    height = (1 + tf.cos(math.pi * half_turns)) / 2
    return height if zero_after is None else height * _real(periods < zero_after)
