"""Reading checkpoints, with the parameter names that `contrib.framework` used."""

from __future__ import annotations

import functools
from typing import Any, Callable, Mapping, Sequence

import numpy as np

from tfcompat.backend import members, nest, private, tf
from tfcompat.contrib.attributes import arguments
from tfcompat.types import Array, DType, Initializer, Shape, Tensor, Variable

load_and_remap_matrix_initializer: Callable[..., Initializer] = (
    private.load_and_remap_matrix_initializer
)
load_embedding_initializer: Callable[..., Initializer] = private.load_embedding_initializer


def load_checkpoint(filepattern: str) -> Any:
    """A reader of this checkpoint, or of the latest one in this folder."""
    return tf.train.load_checkpoint(filepattern)


def load_variable(checkpoint_dir: str, name: str) -> Array:
    return tf.train.load_variable(checkpoint_dir, name)


def list_variables(checkpoint_dir: str) -> list[tuple[str, list[int]]]:
    return tf.train.list_variables(checkpoint_dir)


def init_from_checkpoint(
    checkpoint_dir: str, assignment_map: Mapping[str, str | Variable | Sequence[Variable]]
) -> None:
    """Make the mapped variables' initialisers read from the checkpoint."""
    tf.train.init_from_checkpoint(checkpoint_dir, assignment_map)


def assign_from_checkpoint(
    model_path: str,
    var_list: Sequence[tf.Variable] | Mapping[str, tf.Variable | Sequence[tf.Variable]],
    ignore_missing_vars: bool = False,
) -> tuple[tf.Operation, dict[tf.Tensor, np.ndarray]]:
    """An op that sets the variables, or the parts of them, and the saved values to feed it."""
    if isinstance(var_list, Mapping):
        pairs = [(name, part) for name, parts in var_list.items() for part in nest.flatten(parts)]
    else:
        pairs = [(_whole_name(variable), variable) for variable in var_list]
    reader = tf.train.NewCheckpointReader(model_path)
    read = functools.lru_cache(maxsize=None)(reader.get_tensor)
    assignments, feeds = [], {}
    for name, variable in pairs:
        if not reader.has_tensor(name):
            message = f"Checkpoint is missing variable [{name}]"
            if not ignore_missing_vars:
                raise ValueError(message)
            tf.logging.warning(message)
            continue
        value, part = np.asarray(read(name)), members.slice_of(variable)
        if part:
            value = value[
                tuple(slice(at, at + n) for at, n in zip(part.var_offset, part.var_shape))
            ]
        if not variable.shape.is_compatible_with(value.shape):
            raise ValueError(
                f"{name} has the shape {value.shape} in the checkpoint, "
                f"but {variable.op.name} has the shape {variable.shape}."
            )
        fed = tf.placeholder(
            variable.dtype.base_dtype, variable.shape, f"placeholder/{variable.op.name}"
        )
        assignments.append(variable.assign(fed))
        feeds[fed] = value
    return tf.group(*assignments), feeds


def _whole_name(variable: tf.Variable) -> str:
    part = members.slice_of(variable)
    return part.full_name if part else variable.op.name


def load_linear_multiclass_bias_initializer(
    ckpt_path: str,
    bias_tensor_name: str,
    new_class_vocab_size: int,
    old_class_vocab_file: str,
    new_class_vocab_file: str,
    num_class_oov_buckets: int = 0,
    initializer: Initializer | None = None,
    max_rows_in_memory: int = -1,
) -> Initializer:
    """Initialises a column of biases from a checkpoint whose classes were in another order."""
    return load_and_remap_matrix_initializer(
        ckpt_path,
        bias_tensor_name,
        new_class_vocab_size,
        1,
        old_row_vocab_file=old_class_vocab_file,
        new_row_vocab_file=new_class_vocab_file,
        num_row_oov_buckets=num_class_oov_buckets,
        initializer=initializer,
        max_rows_in_memory=max_rows_in_memory,
    )


def load_variable_slot_initializer(
    ckpt_path: str,
    old_tensor_name: str,
    primary_partition_info: object,
    new_row_vocab_size: int,
    new_col_vocab_size: int,
    old_row_vocab_file: str | None = None,
    new_row_vocab_file: str | None = None,
    old_col_vocab_file: str | None = None,
    new_col_vocab_file: str | None = None,
    num_row_oov_buckets: int = 0,
    num_col_oov_buckets: int = 0,
    initializer: Initializer | None = None,
    max_rows_in_memory: int = -1,
) -> Initializer:
    """Initialises an optimizer's slot, which is partitioned as its variable is."""
    given = arguments(locals())
    del given["primary_partition_info"]
    remapped = load_and_remap_matrix_initializer(**given)

    def initialize(
        shape: Shape, dtype: DType = tf.float32, partition_info: object = None
    ) -> Tensor:
        return remapped(shape, dtype, primary_partition_info)

    return initialize
