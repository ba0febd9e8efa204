"""A gradient that is partly sparse stays sparse, as for an embedding that is also an output layer.

Today the parts are summed. A norm over the slices, as in `clip_by_global_norm`, is then another.
"""

from __future__ import annotations

from tfcompat.adapters.wrapping import adapter
from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.types import Operation, Structure, Tensor


@adapter
def joined(
    aggregate: Function, grads: Structure, op: Operation, *args: object, **kwargs: object
) -> Structure:
    for parts in () if op.graph.building_function else grads.get(op, ()):
        if isinstance(parts, list) and any(isinstance(each, tf.IndexedSlices) for each in parts):
            parts[:] = [_as_slices(each) if isinstance(each, tf.Tensor) else each for each in parts]
    return aggregate(grads, op, *args, **kwargs)


def _as_slices(dense: Tensor) -> Structure:
    shape = tf.shape(dense)
    return tf.IndexedSlices(dense, tf.range(shape[0]), shape)
