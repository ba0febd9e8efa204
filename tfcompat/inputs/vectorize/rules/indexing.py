"""Ops that pick elements, or place them."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.rules import lists
from tfcompat.inputs.vectorize.rules.elementwise import with_tensor
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    constant,
    is_shared,
    is_sparse_vector,
    prepend,
    rank,
    require,
    shared,
    stacked_axis,
    tensor_of,
)
from tfcompat.types import Tensor


@rule("Slice")
def _slice(site: Site, value: Value, begin: Value, size: Value) -> Value:
    if isinstance(value, Ragged):
        return lists.sliced(site, value, begin, size)
    return Stacked(site.again(site.stack(value), prepend(0, begin), prepend(-1, size)))


@rule("StridedSlice")
def _strided_slice(site: Site, value: Value, begin: Value, end: Value, strides: Value) -> Value:
    if isinstance(value, Ragged) or not (is_shared(begin) and is_shared(end)):
        return lists.strided_slice(site, value, begin, end, strides)
    masks = {name: site.attribute(name) << 1 for name in lists.MASKS}
    masks["begin_mask"] |= 1
    masks["end_mask"] |= 1
    bounds = prepend(0, begin), prepend(0, end), prepend(1, strides)
    return Stacked(site.again(site.stack(value), *bounds, **masks))


@rule("GatherV2")
def _gather(site: Site, source: Value, indices: Value, axis: Value) -> Value:
    require(site.attribute("batch_dims") == 0)
    at = stacked_axis(constant(axis), rank(source))
    if at == 1 and (
        isinstance(source, Ragged) or (isinstance(indices, Ragged) and not is_shared(source))
    ):
        return lists.gathered(site, source, indices)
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
