"""Ops on values whose length varies from record to record, and those that make such values."""

from __future__ import annotations

from typing import Sequence

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    as_ragged,
    checked,
    constant,
    is_shared,
    is_sparse_vector,
    lengths,
    ranges,
    rank,
    record_shape,
    require,
    row_ids,
    rows_between,
    shared,
    splits_of,
    stacked_axis,
)
from tfcompat.types import Tensor

MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


def listed(site: Site, value: Value) -> Ragged:
    """Any value, as one whose first dimension may vary."""
    if isinstance(value, Ragged):
        return value
    require(rank(value) > 0 and None not in record_shape(value)[1:])
    return as_ragged(site.stack(value))


def _numbers(site: Site, value: Value) -> Tensor:
    return tf.cast(site.stack(value), tf.int64)


def _places(value: Ragged) -> Tensor:
    """Where each row is in its own record."""
    sizes = lengths(value)
    return ranges(tf.zeros_like(sizes), sizes).flat


def flats(site: Site, values: Sequence[Value]) -> list[Tensor]:
    """The rows of values that must have the same length in each record."""
    first, *others = (listed(site, each) for each in values)
    if any(each.splits is not first.splits for each in others):
        site.may_fail_on_a_value(needs_fallback=True)
    return [first.flat, *(each.beside(first) for each in others)]


def strided_slice(site: Site, value: Value, begin: Value, end: Value, strides: Value) -> Value:
    masks, steps = {name: site.attribute(name) for name in MASKS}, constant(strides)
    open_start, open_end, ellipsis, new_axis, shrink = (each & 1 for each in masks.values())
    value = listed(site, value)
    if ellipsis:
        require(len(steps) - 1 - bin(masks["new_axis_mask"]).count("1") < rank(value))
        return Ragged(site.again(value.flat, shared(begin), shared(end), strides), value.splits)
    require(steps and not new_axis)
    if len(steps) > 1:
        masks.update({name: masks[name] | 1 for name in MASKS[:2]})
        masks["shrink_axis_mask"] &= ~1
        later = tf.constant([1, *steps[1:]], strides.dtype)
        value = Ragged(
            site.again(value.flat, *map(shared, (begin, end)), later, **masks), value.splits
        )
    if steps[0] == -1 and open_start and open_end and not shrink:
        return reversed_rows(value)
    require(steps[0] == 1)
    starts, sizes = value.splits[:-1], lengths(value)

    def position(bound: Value) -> Tensor:
        index = tf.cast(bound[0] if is_shared(bound) else bound.tensor[:, 0], tf.int64)
        return tf.where_v2(index < 0, sizes + index, index)

    if shrink:
        site.may_fail_on_a_value(needs_fallback=True)
        at = position(begin)
        at = checked(tf.logical_and(at >= 0, at < sizes), "A record is too short.", at)
        return Stacked(tf.gather(value.flat, starts + at))
    if open_start and open_end:
        return value
    first = (
        tf.zeros_like(sizes) if open_start else tf.minimum(tf.maximum(position(begin), 0), sizes)
    )
    last = sizes if open_end else tf.minimum(tf.maximum(position(end), first), sizes)
    return rows_between(value.flat, starts + first, starts + last)


def sliced(site: Site, value: Ragged, begin: Value, size: Value) -> Ragged:
    site.may_fail_on_a_value(needs_fallback=True)
    flat, sizes = value.flat, lengths(value)
    if rank(value) > 1:
        flat = site.again(flat, [0, *constant(begin)[1:]], [-1, *constant(size)[1:]])
    first, count = _numbers(site, begin)[:, 0], _numbers(site, size)[:, 0]
    last = tf.where(tf.equal(count, -1), sizes, first + count)
    first = checked((first >= 0) & (first <= last) & (last <= sizes), "A slice is outside.", first)
    return rows_between(flat, value.splits[:-1] + first, value.splits[:-1] + last)


def reversed_rows(value: Ragged) -> Ragged:
    last = tf.gather(value.splits[1:] - 1, row_ids(value))
    return Ragged(tf.gather(value.flat, last - _places(value)), value.splits)


def gathered(site: Site, source: Value, indices: Value) -> Value:
    site.may_fail_on_a_value(needs_fallback=True)
    source, is_one = listed(site, source), rank(indices) == 0
    require(rank(indices) < 2)
    wanted = as_ragged(site.stack(indices)[:, None]) if is_one else listed(site, indices)
    places, records = tf.cast(wanted.flat, tf.int64), row_ids(wanted)
    is_inside = (places >= 0) & (places < tf.gather(lengths(source), records))
    places = checked(is_inside, "An index is outside.", places) + tf.gather(source.splits, records)
    rows = tf.gather(source.flat, places)
    if is_one:
        return Stacked(rows)
    shape = site.op.outputs[0].shape
    if isinstance(indices, Ragged) or not shape.is_fully_defined():
        return Ragged(rows, wanted.splits)
    return Stacked(tf.reshape(rows, [site.job.count, *shape.as_list()]))


def padded(site: Site, value: Ragged, paddings: Value, filler: Sequence[Value]) -> Ragged:
    require(site.op.type != "MirrorPad")
    site.may_fail_on_a_value(needs_fallback=True)
    widths, flat = _numbers(site, paddings), value.flat
    widths = checked(widths >= 0, "A padding is negative.", widths)
    widths = checked(tf.equal(widths[:, 1:], widths[:1, 1:]), "The paddings differ.", widths)
    # One more row, which all the new rows copy.
    more = tf.concat([tf.constant([[1, 0]], tf.int64), widths[0, 1:]], 0)
    flat = tf.pad(
        flat, more, constant_values=shared(filler[0]) if filler else tf.zeros([], flat.dtype)
    )
    sizes = lengths(value)
    places = ranges(-widths[:, 0, 0], sizes + widths[:, 0, 1])
    records = row_ids(places)
    is_own = (places.flat >= 0) & (places.flat < tf.gather(sizes, records))
    own = places.flat + tf.gather(value.splits + 1, records)
    rows = tf.gather(flat, own * tf.cast(is_own, tf.int64))
    shape = tf.TensorShape([None]).concatenate(site.op.outputs[0].shape[1:])
    return Ragged(shaped(rows, shape), places.splits)


def reshaped(site: Site, value: Value, shape: Stacked) -> Ragged:
    """To a shape of each record's own, which may differ only in its first dimension."""
    site.may_fail_on_a_value(needs_fallback=True)
    (count,), value, wanted = record_shape(shape), listed(site, value), _numbers(site, shape)
    require(count)
    row = wanted[0, 1:]
    sizes = lengths(value) * tf.reduce_prod(tf.shape(value.flat, out_type=tf.int64)[1:])
    width = tf.reduce_prod(row)
    rows = tf.where(tf.equal(wanted[:, 0], -1), sizes // tf.maximum(width, 1), wanted[:, 0])
    fits = tf.equal(rows * width, sizes) & tf.reduce_all(
        tf.equal(wanted[:, 1:], row) & (row > 0), 1
    )
    splits = splits_of(checked(fits, "The shapes differ.", rows))
    flat = tf.reshape(value.flat, tf.concat([splits[-1:], row], 0))
    known = site.op.outputs[0].shape.with_rank(count)[1:]
    return Ragged(tf.ensure_shape(flat, tf.TensorShape([None]).concatenate(known)), splits)


def filled(site: Site, shape: Value, value: Value) -> Ragged:
    require(record_shape(shape) == [1])
    site.may_fail_on_a_value(needs_fallback=True)
    sizes = _numbers(site, shape)[:, 0]
    rows = Ragged(None, splits_of(checked(sizes >= 0, "A size is negative.", sizes)))
    return Ragged(tf.gather(site.stack(value), row_ids(rows)), rows.splits)


def later_axis(axis: int, record_rank: int) -> int:
    """An axis that is not the first is the same one of the joined rows."""
    at = stacked_axis(axis, record_rank) - 1
    require(at > 0)
    return at


@rule("Range")
def _range(site: Site, start: Value, limit: Value, step: Value) -> Value:
    dtype = site.op.outputs[0].dtype
    require(dtype.is_integer and constant(step) == 1)
    site.may_fail_on_a_value(needs_fallback=True)
    starts, limits = _numbers(site, start), _numbers(site, limit)
    numbers = ranges(checked(starts <= limits, "A range runs backwards.", starts), limits)
    return Ragged(tf.cast(numbers.flat, dtype), numbers.splits)


@rule("Where")
def _places_that_hold(site: Site, condition: Value) -> Value:
    require(rank(condition) == 1)
    condition = listed(site, condition)
    found = site.again(condition.flat)
    splits = tf.searchsorted(found[:, 0], condition.splits, out_type=tf.int64)
    return Ragged(tf.gather(_places(condition), found), splits)


@rule("SparseReorder")
def _reorder(site: Site, indices: Value, values: Value, shape: Value) -> list[Value]:
    require(is_sparse_vector(indices, values, shape))
    return [indices, values]
