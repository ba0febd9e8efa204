"""Checkpoints by variable name, under eager execution."""

from __future__ import annotations

import contextlib
from typing import Callable, Iterator, Mapping, Sequence

from tfcompat.backend import private, tf
from tfcompat.core.patching import Patch, When
from tfcompat.types import Optimizer, TensorLike, Variable

_PATCH = Patch(When.BRIEFLY, "`restore_variables_on_create` restores.", "the making of variables")


def _require_eager(name: str, error: type[Exception]) -> None:
    if not tf.executing_eagerly():
        raise error(f"tfe.{name} needs eager execution. In a graph, use tf.train.Saver.")


class Saver:
    """A `tf.train.Saver` that takes no session."""

    def __init__(self, var_list: Sequence[Variable] | Mapping[str, Variable]) -> None:
        _require_eager("Saver", RuntimeError)
        self._saver = tf.train.Saver(var_list)

    def save(self, file_prefix: str, global_step: TensorLike | None = None) -> str:
        """Write a checkpoint, and return its prefix."""
        with tf.device("/cpu:0"):
            return self._saver.save(None, file_prefix, global_step, write_meta_graph=False)

    def restore(self, file_prefix: str) -> None:
        with tf.device("/cpu:0"):
            self._saver.restore(None, file_prefix)


@contextlib.contextmanager
def restore_variables_on_create(
    save_path: str | None, map_func: Callable[[str], str] | None = None
) -> Iterator[None]:
    """Each variable made in the block takes its value from the checkpoint, if there is one."""
    _require_eager("restore_variables_on_create", ValueError)
    if not save_path:
        yield
        return
    if map_func is not None and not callable(map_func):
        raise ValueError("map_func must be a function from a variable's name to its saved name.")
    reader, create = tf.train.load_checkpoint(save_path), private.ResourceVariable._init_from_args

    def restoring(variable: Variable, *args: object, **kwargs: object) -> None:
        create(variable, *args, **kwargs)
        name = variable.name.rpartition(":")[0]
        name = map_func(name) if map_func else name
        if not reader.has_tensor(name):
            raise tf.errors.NotFoundError(None, None, f"{save_path} has no variable {name}")
        variable.assign(reader.get_tensor(name))

    # A variable creator would miss `tfe.Variable`, which is this class itself.
    _PATCH.set(private.ResourceVariable, "_init_from_args", restoring)
    try:
        yield
    finally:
        _PATCH.set(private.ResourceVariable, "_init_from_args", create)


def get_optimizer_variables(optimizer: Optimizer) -> list[Variable]:
    """The slots and other variables of a `tf.train.Optimizer`."""
    return optimizer.variables()
