"""TensorFlow 2 kept the kernels of the single-step block cells, but not their gradients."""

from __future__ import annotations

from tfcompat.backend import private, tf
from tfcompat.core.patching import Patch, When
from tfcompat.types import Operation, Tensor

Patch(When.USED, "These ops have lost their gradients.", "the gradients of the block cells")


def register() -> None:
    """Give a gradient to each op that has none."""
    for op_type, gradient in (("LSTMBlockCell", _lstm_gradient), ("GRUBlockCell", _gru_gradient)):
        if op_type not in private.gradient_registry.list():
            tf.RegisterGradient(op_type)(gradient)


def _lstm_gradient(op: Operation, *grads: Tensor) -> list[Tensor]:
    given = dict(zip("x cs_prev h_prev w wci wcf wco b".split(), op.inputs))
    gates = dict(zip("i cs f o ci co".split(), op.outputs))
    by_memory, by_gates, *by_peepholes = tf.raw_ops.LSTMBlockCellGrad(
        **given,
        **gates,
        cs_grad=grads[1],
        h_grad=grads[6],
        use_peephole=op.get_attr("use_peephole"),
    )
    x, h = given["x"], given["h_prev"]
    by_both = tf.matmul(by_gates, given["w"], transpose_b=True)
    width = tf.shape(x)[1]
    by_x, by_h = by_both[:, :width], by_both[:, width:]
    by_x.set_shape(x.shape)
    by_h.set_shape(h.shape)
    by_kernel, by_bias = _by_weights(x, h, by_gates)
    return [by_x, by_memory, by_h, by_kernel, *by_peepholes, by_bias]


def _gru_gradient(op: Operation, *grads: Tensor) -> list[Tensor]:
    given = dict(zip("x h_prev w_ru w_c b_ru b_c".split(), op.inputs))
    gates = dict(zip("r u c".split(), op.outputs))
    by_x, by_h, by_candidate, by_gates = tf.raw_ops.GRUBlockCellGrad(**given, **gates, d_h=grads[3])
    x, h = given["x"], given["h_prev"]
    gate_kernel, gate_bias = _by_weights(x, h, by_gates)
    candidate_kernel, candidate_bias = _by_weights(x, gates["r"] * h, by_candidate)
    return [by_x, by_h, gate_kernel, candidate_kernel, gate_bias, candidate_bias]


def _by_weights(x: Tensor, h: Tensor, by_result: Tensor) -> tuple[Tensor, Tensor]:
    """The gradients for the kernel and bias in `[x, h] @ kernel + bias`."""
    return tf.matmul(tf.concat([x, h], 1), by_result, transpose_a=True), tf.reduce_sum(by_result, 0)
