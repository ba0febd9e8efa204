"""How TensorFlow makes, regularises and updates variables."""

from __future__ import annotations

import functools
from typing import Any

from tfcompat.backend import ops, private, tf
from tfcompat.core.patching import Patch, When, patches


@patches(When.LEGACY)
def _regularise_at_once(patch: Patch) -> None:
    """TensorFlow now calls a regularizer twice, and collects a promise instead of the tensor."""
    store = private.VariableStore
    get = store._get_single_variable

    @functools.wraps(get)
    def getting(self: Any, name: str, *args: Any, **kwargs: Any) -> Any:
        is_plain = not kwargs.get("regularizer") or name in self._vars
        if is_plain or ops.executing_eagerly_outside_functions():
            return get(self, name, *args, **kwargs)
        regularizer = kwargs.pop("regularizer")
        variable = get(self, name, *args, **kwargs)
        with tf.colocate_with(variable), tf.name_scope(f"{name}/Regularizer/"), tf.init_scope():
            loss = regularizer(variable)
        if loss is not None:
            tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, loss)
        return variable

    patch.set(store, "_get_single_variable", getting)


@patches(When.LEGACY)
def _read_resource_variables_once_initialised(patch: Patch) -> None:
    """Recent releases keep `initialized_value` for reference variables alone."""

    def initialized_value(self: Any) -> Any:
        with tf.init_scope():
            if tf.executing_eagerly():
                return self.read_value()
            return tf.cond(self.is_initialized(), self.read_value, lambda: self.initial_value)

    patch.set(private.ResourceVariable, "initialized_value", initialized_value)


@patches(When.LEGACY)
def _always_gate_gradients(patch: Patch) -> None:
    """Without a gate, an update now overtakes the gradients that read the same variable."""
    optimizer = tf.train.Optimizer
    compute = optimizer.compute_gradients

    @functools.wraps(compute)
    def computing(
        self: Any,
        loss: Any,
        var_list: Any = None,
        gate_gradients: int = optimizer.GATE_OP,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        gate = optimizer.GATE_OP if gate_gradients == optimizer.GATE_NONE else gate_gradients
        return compute(self, loss, var_list, gate, *args, **kwargs)

    patch.set(optimizer, "compute_gradients", computing)


PATCHES = [_regularise_at_once, _always_gate_gradients, _read_resource_variables_once_initialised]
