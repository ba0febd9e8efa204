"""Gives a result the name that `name=` asks for, so that it can be fetched, fed or frozen by it."""

from __future__ import annotations

from typing import Any

from tfcompat.adapters.arguments import is_dense
from tfcompat.adapters.wrapping import like
from tfcompat.backend import members, nest, parameter_names, private, tf
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor, TensorLike, Variable


def named(function: Function) -> Function:
    """For a function whose last op now has another name, or that no longer takes one."""

    parameters = parameter_names(function)
    at = parameters.index("name") if "name" in parameters else len(parameters)

    @like(function)
    def naming(*args: Any, name: str | None = None, **kwargs: object) -> Structure:
        if len(args) > at and "name" in parameters:
            name, args = args[at], (*args[:at], None, *args[at + 1 :])
        if not name or tf.executing_eagerly():
            return function(*args, **kwargs)
        with tf.name_scope(name, values=nest.flatten([args, kwargs])) as scope:
            result = function(*args, **kwargs)
            return tf.identity(result, scope) if is_dense(result) else result

    return naming


def named_when_alone(concat: Function) -> Function:
    """Only the result for a single tensor has lost its name."""
    naming = named(concat)

    @like(concat)
    def joining(values: Structure, axis: TensorLike, name: str | None = "concat") -> Tensor:
        first, *others = values if isinstance(values, (list, tuple)) and values else [values]
        is_alone = not others and is_dense(first)
        return (naming if is_alone else concat)(values, axis, name)

    return joining


def one_op_for_a_reference(scatter: Function) -> Function:
    """An identity would not do: the result is the variable itself, and can be assigned to."""
    op = getattr(private.gen_state_ops, scatter.__name__)

    @like(scatter)
    def scattering(ref: Variable, *args: object, **kwargs: object) -> Tensor:
        return (op if members.is_reference(ref.dtype) else scatter)(ref, *args, **kwargs)

    return scattering
