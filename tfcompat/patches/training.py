"""How TensorFlow makes, regularises, updates and restores variables."""

from __future__ import annotations

from typing import Any

from tfcompat.backend import ops, private, tf
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.inputs.graph_walk import unfinalized
from tfcompat.types import Session


@patches(When.LEGACY)
def _regularise_at_once(patch: Patch) -> None:
    """TensorFlow now calls a regularizer twice, and collects a promise instead of the tensor."""

    @patch.around(private.VariableStore, "_get_single_variable")
    def getting(get: Function, self: Any, name: str, *args: Any, **kwargs: Any) -> Any:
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
def _keep_the_init_of_tables(patch: Patch) -> None:
    """The tables of `index_table_from_file` and its like have lost `init`."""
    kind = private.optional("StaticHashTableV1")
    if kind is not None:
        patch.set(kind, "init", private.HashTable.init)


@patches(When.LEGACY)
def _always_gate_gradients(patch: Patch) -> None:
    """Without a gate, an update now overtakes the gradients that read the same variable."""
    optimizer = tf.train.Optimizer

    @patch.around(optimizer, "compute_gradients")
    def computing(
        compute: Function,
        self: Any,
        loss: Any,
        var_list: Any = None,
        gate_gradients: int = optimizer.GATE_OP,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        gate = optimizer.GATE_OP if gate_gradients == optimizer.GATE_NONE else gate_gradients
        return compute(self, loss, var_list, gate, *args, **kwargs)


@patches(When.LEGACY)
def _restore_iterators_without_datasets(patch: Patch) -> None:
    """A checkpoint that another program wrote has an iterator's position, but not its dataset."""

    @patch.around(tf.train.Saver, "restore")
    def restoring(restore: Function, self: Any, sess: Session, save_path: str) -> None:
        try:
            restore(self, sess, save_path)
        except tf.errors.NotFoundError:
            given = self._var_list or ()
            listed = given.values() if isinstance(given, dict) else given
            iterators = [each for each in listed if hasattr(each, "holds_its_dataset")]
            if not iterators:
                raise
            from tfcompat.inputs.data.saveable import positions_alone

            with sess.graph.as_default(), unfinalized(sess.graph), positions_alone(iterators):
                saver = tf.train.Saver(given, self._reshape, self._sharded)
            restore(saver, sess, save_path)
