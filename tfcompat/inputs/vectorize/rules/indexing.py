"""Ops that pick elements, or place them."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.rules.elementwise import with_tensor
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    checked,
    constant,
    is_shared,
    is_sparse_vector,
    lengths,
    prepend,
    ranges,
    rank,
    require,
    shared,
    stacked_axis,
    tensor_of,
)
from tfcompat.types import Tensor

_MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


@rule("Slice")
def _slice(site: Site, value: Value, begin: Value, size: Value) -> Value:
    return Stacked(site.again(site.stack(value), prepend(0, begin), prepend(-1, size)))


@rule("StridedSlice")
def _strided_slice(site: Site, value: Value, begin: Value, end: Value, strides: Value) -> Value:
    if isinstance(value, Ragged):
        return _ragged_slice(site, value, *map(constant, (begin, end, strides)))
    masks = {name: site.attribute(name) << 1 for name in _MASKS}
    masks["begin_mask"] |= 1
    masks["end_mask"] |= 1
    bounds = prepend(0, begin), prepend(0, end), prepend(1, strides)
    return Stacked(site.again(site.stack(value), *bounds, **masks))


def _ragged_slice(
    site: Site, value: Ragged, begin: list[int], end: list[int], strides: list[int]
) -> Value:
    open_start, open_end, ellipsis, new_axis, shrink = map(site.attribute, _MASKS)
    require(strides == [1] and not ellipsis and not new_axis)
    starts, sizes = value.splits[:-1], lengths(value)

    def position(index: int) -> Tensor:
        return sizes + index if index < 0 else tf.zeros_like(sizes) + index

    if shrink:
        site.may_fail_on_a_value(needs_fallback=True)
        at = position(begin[0])
        at = checked(tf.logical_and(at >= 0, at < sizes), "A record is too short.", at)
        return Stacked(tf.gather(value.flat, starts + at))
    first = tf.clip_by_value(position(0 if open_start else begin[0]), 0, sizes)
    last = sizes if open_end else tf.clip_by_value(position(end[0]), first, sizes)
    taken = ranges(starts + first, starts + last)
    return Ragged(tf.gather(value.flat, taken.flat), taken.splits)


@rule("GatherV2")
def _gather(site: Site, source: Value, indices: Value, axis: Value) -> Value:
    require(site.attribute("batch_dims") == 0)
    at = stacked_axis(constant(axis), rank(source))
    if is_shared(indices):
        return Stacked(tf.gather(site.stack(source), indices, axis=at))
    if not hasattr(site.op, "cannot_fail"):
        site.may_fail_on_a_value(needs_fallback=True)
    if is_shared(source):
        require(at == 1)
        return with_tensor(indices, tf.gather(source, tensor_of(indices)))
    return Stacked(
        site.again(site.stack(source), site.stack(indices), _like(axis, at), batch_dims=1)
    )


def _like(tensor: Tensor, value: int) -> Tensor:
    return tf.constant(value, tensor.dtype)


@rule("ResourceGather")
def _gather_from_variable(site: Site, variable: Value, indices: Value) -> Value:
    site.may_fail_on_a_value()
    row_shape = site.op.outputs[0].shape[rank(indices) :]
    require(site.attribute("batch_dims") == 0 and row_shape.ndims is not None)
    rows = site.again(shared(variable), tensor_of(indices))
    shape = tensor_of(indices).shape.concatenate(row_shape)
    return with_tensor(indices, tf.ensure_shape(rows, shape))


@rule("OneHot")
def _one_hot(site: Site, indices: Value, *settings: Value) -> Value:
    axis = site.attribute("axis")
    if axis == -1:
        return with_tensor(indices, site.again(tensor_of(indices), *map(shared, settings)))
    return Stacked(site.again(site.stack(indices), *map(shared, settings), axis=axis + 1))


@rule("SparseToDense")
def _to_dense(site: Site, indices: Value, shape: Value, values: Value, default: Value) -> Value:
    require(is_sparse_vector(indices, values, shape) and rank(default) == 0)
    return values
