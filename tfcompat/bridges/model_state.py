"""Gives a model's variables and tables their first values, from a checkpoint or initializers."""

from __future__ import annotations

import os
import re
from typing import Any

from tfcompat.backend import constant_value, members, root, tf
from tfcompat.backend.graph_scope import as_base_graph
from tfcompat.bridges.model_graph import ModelGraph
from tfcompat.inputs.queues.hidden import scratch_session
from tfcompat.types import DType, Operation, Session, Tensor, Variable

_FILE_ENDING = re.compile(r"\.(index|meta|data-\d+-of-\d+)$")
_NAMES_SHOWN = 10


def checkpoint_prefix(checkpoint: str | os.PathLike[str]) -> str:
    path = os.fspath(checkpoint)
    if tf.io.gfile.isdir(path):
        in_saved_model = os.path.join(path, "variables", "variables")
        prefix = tf.train.latest_checkpoint(path) or in_saved_model
    else:
        prefix = _FILE_ENDING.sub("", path)
    if not any(map(tf.io.gfile.exists, (f"{prefix}.index", prefix))):
        raise FileNotFoundError(
            f"There is no checkpoint at {path!r}. Give its prefix, such as 'logs/model.ckpt-1000'."
        )
    return prefix


def add_state(state: dict[str, Variable], model: ModelGraph, prefix: str | None) -> None:
    """Add to `state`, by name, an eager variable for each that `model` has and it lacks."""
    new = {name: each for name, each in model.variables.items() if name not in state}
    if not new:
        return
    with as_base_graph(model.graph), scratch_session() as session:
        _fill(session, model, prefix)
        values = session.run(new)
    with root.name_scope(""):
        for name, legacy in new.items():
            state[name] = root.Variable(
                values.pop(name),
                name in model.trainable,
                name=name,
                dtype=legacy.dtype.base_dtype,
                constraint=legacy.constraint,
            )


def tables_of(model: ModelGraph, prefix: str | None) -> dict[str, Any]:
    """An eager table for each, by name. It holds the entries, so an export needs no file."""
    if not model.tables:
        return {}
    with as_base_graph(model.graph), scratch_session() as session:
        _fill(session, model, prefix)
        session.run(tf.tables_initializer())
        entries = session.run({op.name: tuple(_entries(op)) for op in model.tables})
    tables = {}
    for op in model.tables:
        keys, values = map(tf.constant, entries[op.name], _dtypes(op))
        # Each lookup brings its own default.
        tables[op.name] = root.lookup.StaticHashTable(
            root.lookup.KeyValueTensorInitializer(keys, values), tf.zeros([], values.dtype)
        )
    return tables


def _dtypes(table: Operation) -> list[DType]:
    return [table.get_attr("key_dtype"), table.get_attr("value_dtype")]


def _entries(table: Operation) -> tuple[Tensor, Tensor]:
    keys, values = _dtypes(table)
    return tf.raw_ops.LookupTableExportV2(table_handle=table.outputs[0], Tkeys=keys, Tvalues=values)


def _fill(session: Session, model: ModelGraph, prefix: str | None) -> None:
    restored = set()
    if prefix is not None and tf.global_variables():
        restored = {each.op.name for each in tf.global_variables()}
        saver = _checked_saver(prefix).saver_def
        # Not `restore`, which logs a line for each of the module's graphs.
        session.run(saver.restore_op_name, {saver.filename_tensor_name: prefix})
    session.run(
        [each.initializer for name, each in model.variables.items() if name not in restored]
    )


def _checked_saver(prefix: str) -> tf.train.Saver:
    """A saver's own errors name one variable at most, and none for a wrong shape."""
    reader, saver = tf.train.load_checkpoint(prefix), tf.train.Saver()
    shapes, dtypes = reader.get_variable_to_shape_map(), reader.get_variable_to_dtype_map()
    restores = [op for op in tf.get_default_graph().get_operations() if op.type == "RestoreV2"]
    # Those before the saver's are from `init_from_checkpoint`.
    scope = saver.saver_def.restore_op_name.partition("/")[0] + "/"
    keys = [constant_value(op.inputs[1]) for op in restores if op.name.startswith(scope)]
    wanted = [name.decode() for names in keys for name in names]
    problems = {name: "is missing" for name in wanted if name not in shapes}
    for variable in tf.global_variables():
        part = members.slice_of(variable)
        name = part.full_name if part else variable.op.name
        shape = tf.TensorShape(part.full_shape if part else variable.shape)
        if name in shapes and not shape.is_compatible_with(shapes[name]):
            problems[name] = f"has the shape {shapes[name]} there, and {shape.as_list()} here"
        elif name in shapes and dtypes[name] != variable.dtype.base_dtype:
            problems[name] = f"is {dtypes[name].name} there, and {variable.dtype.name} here"
    if problems:
        shown = [f"{name} {problem}" for name, problem in problems.items()]
        more = [f"and {len(shown) - _NAMES_SHOWN} more"] * (len(shown) > _NAMES_SHOWN)
        listed = "; ".join(shown[:_NAMES_SHOWN] + more)
        raise ValueError(f"The checkpoint {prefix!r} does not fit the model: {listed}.")
    return saver
