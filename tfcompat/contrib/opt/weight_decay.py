"""Weight decay that is applied to the variables themselves, and not by way of the loss."""

from __future__ import annotations

from typing import Callable, ContextManager, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.opt.updates import cast_for, setting
from tfcompat.types import Grads, Operation, Optimizer, Tensor, TensorLike, Variable


class DecoupledWeightDecayExtension:
    """Put before an optimizer among a class's bases, this shrinks each variable before its step."""

    _use_locking: bool

    def __init__(
        self, weight_decay: TensorLike | Callable[[], TensorLike], *args: object, **kwargs: object
    ) -> None:
        self._weight_decay, self._weight_decay_tensor = weight_decay, None
        self._decay_var_list: list[Variable] | None = None
        super().__init__(*args, **kwargs)

    def _optimizer(self) -> Optimizer:
        return super()

    def minimize(
        self,
        loss: Tensor,
        global_step: Variable | None = None,
        var_list: Sequence[Variable] | None = None,
        gate_gradients: int = tf.train.Optimizer.GATE_OP,
        aggregation_method: int | None = None,
        colocate_gradients_with_ops: bool = False,
        name: str | None = None,
        grad_loss: Tensor | None = None,
        decay_var_list: Sequence[Variable] | None = None,
    ) -> Operation:
        if decay_var_list:
            tf.logging.warning(
                "As in TensorFlow 1.13, `minimize` decays every variable, whatever "
                "`decay_var_list` says. Pass the list to `apply_gradients`."
            )
        how = gate_gradients, aggregation_method, colocate_gradients_with_ops
        return self._optimizer().minimize(loss, global_step, var_list, *how, name, grad_loss)

    def apply_gradients(
        self,
        grads_and_vars: Grads,
        global_step: Variable | None = None,
        name: str | None = None,
        decay_var_list: Sequence[Variable] | None = None,
    ) -> Operation:
        """Decay the variables in `decay_var_list`, or without one all of them, and take a step."""
        self._decay_var_list = list(decay_var_list or ())
        return self._optimizer().apply_gradients(grads_and_vars, global_step=global_step, name=name)

    def _prepare(self) -> None:
        self._weight_decay_tensor = setting(self._weight_decay, "weight_decay")
        self._optimizer()._prepare()

    def _after_decay(
        self, grad: Tensor, var: Variable, rows: Tensor | None = None
    ) -> ContextManager[object]:
        """A block whose ops see `var`, or those rows of it, decayed."""
        if self._decay_var_list and not any(var is each for each in self._decay_var_list):
            return tf.control_dependencies([])
        (share,) = cast_for(var, self._weight_decay_tensor)
        # The gradient is computed from the variable, so that has to come first.
        with tf.control_dependencies([grad]):
            if rows is None:
                decay = tf.assign_sub(var, share * var, self._use_locking)
            else:
                decay = tf.scatter_sub(var, rows, share * tf.gather(var, rows), self._use_locking)
        return tf.control_dependencies([decay])

    def _apply_dense(self, grad: Tensor, var: Variable) -> Operation:
        with self._after_decay(grad, var):
            return self._optimizer()._apply_dense(grad, var)

    def _resource_apply_dense(self, grad: Tensor, var: Variable) -> Operation:
        with self._after_decay(grad, var):
            return self._optimizer()._resource_apply_dense(grad, var)

    def _apply_sparse(self, grad: tf.IndexedSlices, var: Variable) -> Operation:
        with self._after_decay(grad.values, var, grad.indices):
            return self._optimizer()._apply_sparse(grad, var)

    def _resource_apply_sparse(self, grad: Tensor, var: Variable, indices: Tensor) -> Operation:
        with self._after_decay(grad, var, indices):
            return self._optimizer()._resource_apply_sparse(grad, var, indices)


def extend_with_decoupled_weight_decay(base_optimizer: type) -> type:
    """A subclass of `base_optimizer` whose first argument is `weight_decay`."""
    bases = DecoupledWeightDecayExtension, base_optimizer
    return type(base_optimizer)("OptimizerWithDecoupledWeightDecay", bases, {})


class MomentumWOptimizer(DecoupledWeightDecayExtension, tf.train.MomentumOptimizer):
    """Momentum with decoupled weight decay."""

    def __init__(
        self,
        weight_decay: TensorLike | Callable[[], TensorLike],
        learning_rate: TensorLike,
        momentum: TensorLike,
        use_locking: bool = False,
        name: str = "MomentumW",
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(weight_decay, learning_rate, momentum, use_locking, name, use_nesterov)


class AdamWOptimizer(DecoupledWeightDecayExtension, tf.train.AdamOptimizer):
    """Adam with decoupled weight decay."""

    def __init__(
        self,
        weight_decay: TensorLike | Callable[[], TensorLike],
        learning_rate: TensorLike = 0.001,
        beta1: TensorLike = 0.9,
        beta2: TensorLike = 0.999,
        epsilon: TensorLike = 1e-8,
        use_locking: bool = False,
        name: str = "AdamW",
    ) -> None:
        super().__init__(weight_decay, learning_rate, beta1, beta2, epsilon, use_locking, name)
