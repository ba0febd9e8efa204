"""Conditions. Both branches are computed for all records, and each record then takes its own."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import constant_value, tf
from tfcompat.core.patching import Function
from tfcompat.inputs.vectorize.rules.elementwise import broadcast
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    checked,
    is_shared,
    rank,
    record_shape,
    require,
    tensor_of,
)
from tfcompat.types import Array, Tensor

# What paddings and conditions on shapes are made of.
_ON_CONSTANTS: dict[str, Function] = {
    "All": lambda truths, axes: np.all(truths, tuple(np.ravel(axes))),
    "Equal": np.equal,
    "FloorMod": np.mod,
    "Greater": np.greater,
    "GreaterEqual": np.greater_equal,
    "Less": np.less,
    "LessEqual": np.less_equal,
    "Reshape": np.reshape,
}


def choose(site: Site, predicate: Value, if_true: Value, if_false: Value) -> Value:
    if if_true is if_false:
        return if_true
    require(rank(predicate) == 0 and tensor_of(if_true).dtype not in (tf.resource, tf.variant))
    shape = record_shape(if_true)
    require(shape == record_shape(if_false))
    if isinstance(if_true, Ragged) and isinstance(if_false, Ragged):
        require(None not in shape[1:])
        return broadcast(tf.where_v2, [predicate, if_true, if_false])
    require(None not in shape)
    # Version 1 copies whole rows, which is quicker than broadcasting.
    return Stacked(tf.where(*map(site.stack, (predicate, if_true, if_false))))


def insist(site: Site, holds: Tensor) -> None:
    """Fail unless the vector `holds` is true for each record that comes to `site`."""
    if site.taken:
        holds = tf.logical_or(holds, tf.logical_not(site.taken()))
    site.job.needs_fallback = True
    site.job.checks.append(checked(holds, "An assertion failed.", holds))


def settled(value: Value) -> Array | None:
    """The value, if it is the same for all records and follows from constants."""
    if not is_shared(value) or not tf.is_tensor(value):
        return None
    op, known = value.op, constant_value(value)
    if known is not None or op.type not in _ON_CONSTANTS:
        return known
    inputs = list(map(settled, op.inputs))
    if op.type == "All" and op.get_attr("keep_dims"):
        return None
    if any(each is None or np.asarray(each).dtype.kind not in "bi" for each in inputs):
        return None
    with np.errstate(all="ignore"):
        return _ON_CONSTANTS[op.type](*inputs)


@rule("Assert")
def _assert(site: Site, condition: Value, *_: Value) -> list[Value]:
    require(rank(condition) == 0)
    if not settled(condition):
        insist(site, site.stack(condition))
    return []
