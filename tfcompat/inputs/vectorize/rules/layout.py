"""Ops that change a shape, or join, split or pad along an axis."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.rules import lists
from tfcompat.inputs.vectorize.rules.elementwise import with_tensor
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    checked,
    constant,
    evened,
    is_shared,
    lengths,
    prepend,
    ranges,
    rank,
    record_shape,
    require,
    shared,
    splits_of,
    stacked_axis,
    tensor_of,
)
from tfcompat.types import Tensor

_SHORT_AXIS = 4


def _parts(site: Site, value: Value, axis: int, split: Callable[[Tensor, int], Any]) -> list[Value]:
    """`split` takes the tensor of all the records, and the axis in that."""
    if isinstance(value, Ragged) and stacked_axis(axis, rank(value)) == 1:
        # Such a value has a length that the program knows, or else the op would fail.
        require(site.op.type == "Unpack")
        site.may_fail_on_a_value(needs_fallback=True)
        value = evened(value)
    is_ragged = isinstance(value, Ragged)
    tensor = value.flat if is_ragged else site.stack(value)
    parts = split(tensor, stacked_axis(axis, rank(value)) - is_ragged)
    return [with_tensor(value, each) for each in (parts if isinstance(parts, list) else [parts])]


@rule("Shape")
def _shape(site: Site, value: Value) -> Value:
    dtype, known = site.op.outputs[0].dtype, record_shape(value)
    if None not in known:
        return tf.constant(known, dtype)
    rest = tf.shape(tensor_of(value), out_type=dtype)[1:]
    if isinstance(value, Stacked):
        return rest
    return Stacked(tf.concat([tf.cast(lengths(value), dtype)[:, None], site.stack(rest)], 1))


@rule("Size")
def _size(site: Site, value: Value) -> Value:
    shape = _shape(site, value)
    size = tf.reduce_prod(tensor_of(shape), -1)
    return size if is_shared(shape) else Stacked(size)


@rule("Rank")
def _rank(site: Site, value: Value) -> Value:
    return tf.constant(rank(value))


@rule("EnsureShape")
def _ensure_shape(site: Site, value: Value) -> Value:
    shape = tf.TensorShape(site.attribute("shape"))
    site.job.needs_fallback = True
    if isinstance(value, Ragged):
        require(shape.ndims)
        if shape.as_list()[0] is None:
            return Ragged(tf.ensure_shape(value.flat, shape), value.splits)
        site.may_fail_on_a_value()
        value = evened(value)
    return Stacked(tf.ensure_shape(value.tensor, tf.TensorShape([None]).concatenate(shape)))


@rule("Reshape")
def _reshape(site: Site, value: Value, shape: Value) -> Value:
    if isinstance(shape, Stacked):
        return lists.reshaped(site, value, shape)
    if isinstance(value, Ragged):
        site.may_fail_on_a_value(needs_fallback=True)
        wanted = constant(shape)
        if wanted[:1] == [-1]:
            return _regrouped(value, wanted[1:])
        require(-1 not in wanted)
        value = evened(value)
    return Stacked(site.again(site.stack(value), prepend(site.job.count, shape)))


def _regrouped(value: Ragged, row_shape: list[int]) -> Ragged:
    before = tf.TensorShape(record_shape(value)[1:]).num_elements()
    after = tf.TensorShape(row_shape).num_elements()
    require(before and after)
    elements = value.splits * before
    flat = checked(tf.equal(elements % after, 0), "A record has part of a row.", value.flat)
    splits = value.splits if before == after else elements // after
    return Ragged(tf.reshape(flat, [-1, *row_shape]), splits)


@rule("ExpandDims")
def _expand_dims(site: Site, value: Value, axis: Value) -> Value:
    given = constant(axis)
    at = stacked_axis(given[0] if isinstance(given, list) else given, rank(value) + 1)
    if isinstance(value, Ragged):
        require(at > 1)
        return Ragged(tf.expand_dims(value.flat, at - 1), value.splits)
    return Stacked(tf.expand_dims(site.stack(value), at))


@rule("Squeeze")
def _squeeze(site: Site, value: Value) -> Value:
    shape, axes = record_shape(value), site.attribute("squeeze_dims")
    if not axes:
        require(None not in shape)
        axes = [at for at, size in enumerate(shape) if size == 1]
    if isinstance(value, Ragged):
        axes = [lists.later_axis(each, len(shape)) for each in axes]
        return Ragged(site.again(value.flat, squeeze_dims=axes), value.splits)
    axes = [stacked_axis(each, len(shape)) for each in axes]
    return Stacked(site.again(site.stack(value), squeeze_dims=axes)) if axes else value


@rule("Transpose")
def _transpose(site: Site, value: Value, order: Value) -> Value:
    shape, tensor = record_shape(value), site.stack(value)
    axes = [stacked_axis(each, len(shape)) for each in constant(order)]
    require(sorted(axes) == list(range(1, len(shape) + 1)))
    if not all(shape):
        return Stacked(tf.transpose(tensor, [0, *axes]))
    # Axes that stay together are moved as one, which is quicker.
    firsts = [axis for before, axis in zip([None, *axes], axes) if before != axis - 1]
    bounds = [*sorted(firsts), len(shape) + 1]
    merged = [tensor.shape[a:b].num_elements() for a, b in zip(bounds, bounds[1:])]
    moves, size = [bounds.index(each) for each in firsts], tensor.shape[1:].num_elements()
    if moves and merged[moves[-1]] <= _SHORT_AXIS and tensor.dtype.size == 1:
        # Bytes are copied one run of the last axis at a time, so the records go there meanwhile.
        columns = tf.reshape(tf.transpose(tf.reshape(tensor, [-1, size])), [*merged, -1])
        moved = tf.transpose(tf.reshape(tf.transpose(columns, [*moves, len(moves)]), [size, -1]))
    else:
        moved = tf.transpose(tf.reshape(tensor, [-1, *merged]), [0, *(at + 1 for at in moves)])
    return Stacked(tf.reshape(moved, [-1, *(shape[each - 1] for each in axes)]))


@rule("ReverseV2")
def _reverse(site: Site, value: Value, axes: Value) -> Value:
    shifted = [stacked_axis(each, rank(value)) for each in constant(axes)]
    if isinstance(value, Ragged):
        later = tf.constant([each - 1 for each in shifted if each > 1], tf.int32)
        value = Ragged(tf.reverse(value.flat, later), value.splits)
        return lists.reversed_rows(value) if 1 in shifted else value
    return Stacked(tf.reverse(site.stack(value), tf.constant(shifted, tf.int32)))


@rule("Pack")
def _pack(site: Site, *values: Value) -> Value:
    if isinstance(values[0], Ragged):
        axis = lists.later_axis(site.attribute("axis"), rank(values[0]) + 1)
        return Ragged(site.again(*lists.flats(site, values), axis=axis), values[0].splits)
    axis = stacked_axis(site.attribute("axis"), rank(values[0]) + 1)
    return Stacked(site.again(*map(site.stack, values), axis=axis))


@rule("Unpack")
def _unpack(site: Site, value: Value) -> list[Value]:
    return _parts(site, value, site.attribute("axis"), lambda each, at: site.again(each, axis=at))


@rule("ConcatV2")
def _concat(site: Site, *inputs: Value) -> Value:
    *values, given = inputs
    axis = stacked_axis(constant(given), rank(values[0]))
    if not any(isinstance(each, Ragged) for each in values):
        return Stacked(tf.concat([site.stack(each) for each in values], axis))
    if axis > 1:
        require(isinstance(values[0], Ragged))
        return Ragged(tf.concat(lists.flats(site, values), axis - 1), values[0].splits)
    return _joined([lists.listed(site, each) for each in values])


def _joined(parts: list[Ragged]) -> Ragged:
    starts, offset = [], tf.zeros([], tf.int64)
    for part in parts:
        starts.append(part.splits[:-1] + offset)
        offset += part.splits[-1]
    first, sizes = tf.stack(starts, 1), tf.stack([lengths(part) for part in parts], 1)
    order = ranges(tf.reshape(first, [-1]), tf.reshape(first + sizes, [-1])).flat
    flat = tf.gather(tf.concat([part.flat for part in parts], 0), order)
    return Ragged(flat, splits_of(tf.reduce_sum(sizes, 1)))


@rule("Split")
def _split(site: Site, axis: Value, value: Value) -> list[Value]:
    return _parts(site, value, constant(axis), lambda each, at: site.again(at, each))


@rule("SplitV")
def _split_unevenly(site: Site, value: Value, sizes: Value, axis: Value) -> list[Value]:
    return _parts(site, value, constant(axis), lambda each, at: site.again(each, shared(sizes), at))


@rule("Tile")
def _tile(site: Site, value: Value, multiples: Value) -> Value:
    return Stacked(site.again(site.stack(value), prepend(1, multiples)))


@rule("MirrorPad Pad PadV2")
def _pad(site: Site, value: Value, paddings: Value, *filler: Value) -> Value:
    require(rank(value) < 5)
    if isinstance(value, Ragged):
        return lists.padded(site, value, paddings, filler)
    widths = tf.constant([[0, 0], *constant(paddings)], paddings.dtype)
    return Stacked(site.again(site.stack(value), widths, *map(shared, filler)))


@rule("Fill")
def _fill(site: Site, shape: Value, value: Value) -> Value:
    require(rank(value) == 0)
    if isinstance(shape, Stacked):
        return lists.filled(site, shape, value)
    dimensions = constant(shape)
    column = tf.reshape(site.stack(value), [-1] + [1] * len(dimensions))
    return Stacked(tf.tile(column, [1, *dimensions]))


@rule("Bitcast HSVToRGB RGBToHSV")
def _along_the_last_axis(site: Site, value: Value) -> Value:
    require(rank(value) > 0)
    if site.op.type != "Bitcast":
        site.may_round_otherwise(site.op.outputs[0].dtype)
    return Stacked(site.again(site.stack(value)))


@rule("ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor")
def _resize(site: Site, images: Value, size: Value) -> Value:
    require(record_shape(images)[:1] == [1])
    return Stacked(site.again(tf.squeeze(site.stack(images), [1]), shared(size))[:, None])
