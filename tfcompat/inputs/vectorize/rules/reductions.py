"""Ops that work along the axes of a record."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    constant,
    rank,
    require,
    row_ids,
    shared,
    stacked_axis,
)

_OF_LISTS = {
    "Max": tf.math.unsorted_segment_max,
    "Min": tf.math.unsorted_segment_min,
    "Sum": tf.math.unsorted_segment_sum,
}


@rule("All Any Max Mean Min Prod Sum")
def _reduce(site: Site, value: Value, axes: Value) -> Value:
    shifted = [stacked_axis(int(each), rank(value)) for each in np.ravel(constant(axes))]
    if site.op.type in ("Mean", "Prod", "Sum"):
        # TensorFlow chooses the order of the terms by the shape.
        site.may_round_otherwise(site.op.outputs[0].dtype)
        require(site.op.outputs[0].dtype not in (tf.float16, tf.bfloat16))
    if not isinstance(value, Ragged):
        return Stacked(site.again(site.stack(value), tf.constant(shifted, axes.dtype)))
    rows = site.again(value.flat, tf.constant([at - 1 for at in shifted if at > 1], axes.dtype))
    if 1 not in shifted:
        return Ragged(rows, value.splits)
    require(site.op.type in _OF_LISTS and rows.dtype.is_integer and not site.attribute("keep_dims"))
    return Stacked(_OF_LISTS[site.op.type](rows, row_ids(value), site.job.count))


@rule("ArgMax ArgMin Cumprod Cumsum")
def _along_an_axis(site: Site, value: Value, axis: Value) -> Value:
    at = stacked_axis(constant(axis), rank(value))
    return Stacked(site.again(site.stack(value), tf.constant(at, axis.dtype)))


@rule("LogSoftmax Softmax")
def _softmax(site: Site, value: Value) -> Value:
    require(rank(value) > 0)
    site.may_round_otherwise(site.op.outputs[0].dtype)
    return Stacked(site.again(site.stack(value)))


@rule("TopKV2")
def _top(site: Site, value: Value, count: Value) -> list[Stacked]:
    require(rank(value) > 0 and site.attribute("sorted"))
    return [Stacked(each) for each in site.again(site.stack(value), shared(count))]
