"""Random ops. Each record gets numbers of its own."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.inputs.vectorize import seeds
from tfcompat.inputs.vectorize.program import key
from tfcompat.inputs.vectorize.records import one_by_one
from tfcompat.inputs.vectorize.rules.elementwise import broadcast
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Stacked,
    Value,
    checked,
    is_shared,
    prepend,
    require,
    shared,
)
from tfcompat.types import Tensor

# So much wider than any range of int32 that taking a remainder favours no number.
_WIDE_RANGE = 2**62


@rule(" ".join(seeds.COUNTED))
def _draw(site: Site, shape: Value, *bounds: Value) -> Value:
    op, job = site.op, site.job
    if not all(map(is_shared, bounds)):
        return _between_bounds_of_its_own(site, shape, *bounds)
    if not seeds.of(op):
        return Stacked(site.again(prepend(job.count, shape), *bounds))
    require(op.outputs[0].shape.is_fully_defined())
    if seeds.is_its_own(op):
        (drawn,) = one_by_one(job, op, [shape, *bounds])
    else:
        drawn = Stacked(seeds.for_many(op, job.first, job.count, op.outputs[0].dtype, bounds))
    if not site.taken:
        job.draws[key(op.outputs[0])] = drawn.tensor
    return drawn


def _between_bounds_of_its_own(site: Site, shape: Value, lowest: Value, limit: Value) -> Value:
    op, job = site.op, site.job
    site.may_fail_on_a_value(needs_fallback=True)
    require(op.outputs[0].dtype == tf.int32 and not seeds.is_its_own(op))
    bounds = [tf.constant(each, tf.int64) for each in (0, _WIDE_RANGE)]
    if seeds.of(op):
        require(op.outputs[0].shape.is_fully_defined())
        wide = seeds.for_many(op, job.first, job.count, tf.int64, bounds)
    else:
        shape = prepend(job.count, shared(shape))
        wide = tf.raw_ops.RandomUniformInt(shape=shape, minval=bounds[0], maxval=bounds[1])

    def fit(wide: Tensor, *ends: Tensor) -> Tensor:
        low, high = (tf.cast(each, tf.int64) for each in ends)
        return tf.cast(low + wide % checked(low < high, "A range is empty.", high - low), tf.int32)

    return broadcast(fit, [Stacked(wide), lowest, limit])
