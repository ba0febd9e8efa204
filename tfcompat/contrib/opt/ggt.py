"""GGT: full-matrix adaptive steps, from a window of recent gradients of all the variables."""

from __future__ import annotations

from typing import Sequence

from tfcompat.backend import tf
from tfcompat.contrib.opt.updates import Updates, cast_for, setting
from tfcompat.types import Operation, Tensor, TensorLike, Variable


class GGTOptimizer(Updates, tf.train.Optimizer):
    """Multiplies the momentum by the inverse square root of the window's covariance."""

    def __init__(
        self,
        learning_rate: TensorLike = 0.001,
        beta1: TensorLike = 0.9,
        use_locking: bool = False,
        name: str = "GGT",
        window: int = 10,
        eps: TensorLike = 1e-4,
        svd_eps: TensorLike = 1e-6,
        sigma_eps: TensorLike = 1e-2,
    ) -> None:
        super().__init__(use_locking, name)
        self._window = window
        self._settings = dict(
            lr=learning_rate, beta1=beta1, eps=eps, svd_eps=svd_eps, sigma_eps=sigma_eps
        )

    def _create_slots(self, var_list: Sequence[Variable]) -> None:
        """The state is flat, with the variables in the order of their names."""
        self._variables = sorted(var_list, key=lambda var: var.name)
        self._sizes = [var.shape.num_elements() for var in self._variables]
        total, first = sum(self._sizes), self._variables[0]
        shapes = dict(
            global_step=[], grad_buffer=[self._window, total], moment1=[total], flat_grad=[total]
        )
        self._state = [
            self._create_non_slot_variable(tf.zeros(shape, first.dtype.base_dtype), name, first)
            for name, shape in shapes.items()
        ]
        self._gradients: dict[int, Tensor] = {}

    def _update(self, grad: Tensor, var: Variable) -> Operation:
        """Only records the gradient. `_finish` updates the variables once it has them all."""
        self._gradients[id(var)] = tf.reshape(grad, [-1])
        return tf.no_op()

    def _finish(self, update_ops: Sequence[Operation], name_scope: str) -> Operation:
        steps, history, momentum, flat = self._state
        settings = [setting(value, name) for name, value in self._settings.items()]
        rate, beta1, *tolerances = cast_for(flat, *settings)
        gradient = flat.assign(tf.concat([self._gradients[id(v)] for v in self._variables], 0))
        moment = tf.convert_to_tensor(momentum.assign(beta1 * momentum + (1 - beta1) * gradient))
        count = tf.convert_to_tensor(steps.assign_add(1))
        row = tf.cast(count - 1, tf.int32) % self._window
        recent = tf.convert_to_tensor(tf.scatter_update(history, [row], [moment]))
        step = _whitened(moment, recent / tf.sqrt(tf.minimum(count, self._window)), *tolerances)
        moves = [
            var.assign_sub(rate * tf.reshape(piece, var.shape))
            for var, piece in zip(self._variables, tf.split(step, self._sizes))
        ]
        return tf.group(*moves, name=name_scope)


def _whitened(
    moment: Tensor, recent: Tensor, eps: Tensor, svd_eps: Tensor, sigma_eps: Tensor
) -> Tensor:
    gram = tf.matmul(recent, recent, transpose_b=True)
    variances, basis, _ = tf.svd(gram + svd_eps * tf.eye(tf.shape(gram)[0], dtype=gram.dtype))
    spreads = tf.sqrt(variances)
    along = tf.matmul(basis, recent @ moment[:, tf.newaxis], transpose_a=True)

    def combined(divisors: Tensor) -> Tensor:
        return tf.matmul(recent, basis @ (along / divisors[:, tf.newaxis]), transpose_a=True)[:, 0]

    inside, least = combined((spreads + sigma_eps) ** 3), tf.reduce_min(spreads)
    # What the window does not span is scaled by its smallest spread, if that can be trusted.
    return tf.cond(
        least > eps, lambda: inside + (moment - combined(variances)) / least, lambda: inside
    )
