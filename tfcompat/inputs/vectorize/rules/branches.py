"""Conditions. Both branches are computed for all records, and each record then takes its own."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.rules.elementwise import broadcast
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    checked,
    rank,
    record_shape,
    require,
    tensor_of,
)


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


@rule("Assert")
def _assert(site: Site, condition: Value, *_: Value) -> list[Value]:
    require(rank(condition) == 0)
    holds = site.stack(condition)
    if site.taken:
        holds = tf.logical_or(holds, tf.logical_not(site.taken()))
    site.job.needs_fallback = True
    site.job.checks.append(checked(holds, "An assertion failed.", holds))
    return []
