"""Shortcuts for images of one size. Most general kernels are slow on a last axis of three."""

from __future__ import annotations

from typing import Sequence

import numpy as np

from tfcompat.backend import constant_value, tf
from tfcompat.inputs.vectorize.records import one_by_one
from tfcompat.inputs.vectorize.rules.branches import insist, settled
from tfcompat.inputs.vectorize.site import Site, rule, shortcut
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    constant,
    is_shared,
    rank,
    record_shape,
    require,
    stacked_axis,
)
from tfcompat.types import Array, Tensor

_MOST_CHANNELS = 4
# With more pixels, a turn of a loop costs less than picking them one by one.
_MOST_PIXELS_TO_PICK = 4096
# TensorFlow may share a longer sum between threads, which changes the order of its terms.
_LONGEST_PLAIN_SUM = 2**14
_ARITHMETIC = "Add AddV2 Mul RealDiv Sub"


def _sizes(value: Value, least_rank: int = 0) -> list[int]:
    """The shape of each record's value, which must be known and not empty."""
    shape = record_shape(value)
    require(isinstance(value, Stacked) and len(shape) >= least_rank and all(shape))
    return [each or 0 for each in shape]


def _product(sizes: Sequence[int]) -> int:
    return int(np.prod(sizes, dtype=np.int64))


def _as_records(tensor: Tensor, shape: Sequence[int]) -> Stacked:
    return Stacked(tf.reshape(tensor, [-1, *shape]))


def _picked(site: Site, value: Stacked, places: Array, shift: Tensor | int = 0) -> Stacked:
    """`places` count through the axes that they have, from each record's own `shift`."""
    shape = _sizes(value)
    rest = shape[places.ndim :]
    starts = tf.range(site.job.count) * _product(shape[: places.ndim]) + shift
    indices = tf.reshape(starts[:, None] + places.ravel().astype(np.int32), [-1, 1])
    pixels = tf.reshape(value.tensor, [-1, _product(rest)])
    return _as_records(tf.gather_nd(pixels, indices), [*places.shape, *rest])


def _places(shape: Sequence[int]) -> Array:
    return np.arange(_product(shape)).reshape(shape)


@shortcut("Slice")
def _crop(site: Site, value: Value, begin: Value, size: Value) -> Value:
    shape, result = _sizes(value, 2), site.op.outputs[0].shape
    require(isinstance(begin, Stacked) and not isinstance(size, Ragged))
    require(result.is_fully_defined() and begin.tensor.dtype == tf.int32)
    wanted = result.as_list()
    require(len(wanted) == len(shape) and all(0 < a <= b for a, b in zip(wanted, shape)))
    axes = 1 + max((at for at, each in enumerate(wanted) if each != shape[at]), default=0)
    if _product(wanted[:axes]) > _MOST_PIXELS_TO_PICK:
        site.may_fail_on_a_value()
        return one_by_one(site.job, site.op, [value, begin, size])
    start, size = tf.clip_by_value(begin.tensor, 0, np.subtract(shape, wanted)), site.stack(size)
    size = tf.where(tf.equal(size, -1), shape - start, size)
    insist(site, tf.reduce_all(tf.equal(start, begin.tensor) & tf.equal(size, wanted), 1))
    steps = [_product(shape[at + 1 : axes]) for at in range(axes)]
    places = _places(shape[:axes])[tuple(map(slice, wanted[:axes]))]
    return _picked(site, value, places, tf.reduce_sum(start[:, :axes] * steps, 1))


def _padded_axes(value: Value, paddings: Value) -> list[list[int]]:
    """The paddings, up to the last axis that has any."""
    known = settled(paddings)
    require(known is not None)
    widths: list[list[int]] = np.asarray(known).tolist()
    require(len(widths) == len(_sizes(value, 3)) and np.min(widths) >= 0)
    while len(widths) > 1 and not any(widths[-1]):
        widths.pop()
    return widths


@shortcut("Pad PadV2")
def _pad(site: Site, value: Value, paddings: Value, *filler: Value) -> Value:
    shape, widths = _sizes(value), _padded_axes(value, paddings)
    last = len(widths) - 1
    require(last < len(shape) - 1 and all(map(is_shared, filler)))
    rest = shape[last + 1 :]
    merged = [[0, 0], *widths[:last], [each * _product(rest) for each in widths[last]]]
    rows = _as_records(value.tensor, [*shape[:last], _product(shape[last:])]).tensor
    padded = site.again(rows, tf.constant(merged, paddings.dtype), *filler)
    return _as_records(padded, [*(size + sum(each) for size, each in zip(shape, widths)), *rest])


@shortcut("MirrorPad")
def _mirror(site: Site, value: Value, paddings: Value) -> Value:
    shape, widths = _sizes(value), _padded_axes(value, paddings)
    require(all(max(each) < size for size, each in zip(shape, widths)))
    mode = site.attribute("mode").decode().lower()
    return _picked(site, value, np.pad(_places(shape[: len(widths)]), widths, mode))


@shortcut("ReverseV2")
def _flip(site: Site, value: Value, axes: Value) -> Value:
    """The kernel is quick only for the middle one of three axes."""
    shape, tensor = _sizes(value, 3), value.tensor
    flipped = [stacked_axis(each, len(shape)) - 1 for each in constant(axes)]
    require(len(set(flipped)) == len(flipped))
    for at in flipped:
        tensor = tf.reverse(tf.reshape(tensor, [-1, shape[at], _product(shape[at + 1 :])]), [1])
    return _as_records(tensor, shape)


def _in_rows(image: Stacked) -> Tensor:
    *outer, width, channels = _sizes(image)
    return tf.reshape(image.tensor, [-1, _product(outer), width * channels])


@shortcut(_ARITHMETIC)
def _for_each_channel(site: Site, image: Value, colour: Value) -> Value:
    *_, width, channels = shape = _sizes(image, 3)
    require(1 < channels <= _MOST_CHANNELS and 0 < rank(colour) <= len(shape))
    require(record_shape(colour) == [1] * (rank(colour) - 1) + [channels])
    require(not image.tensor.dtype.is_complex and image.tensor.dtype != tf.string)
    pixel = tf.reshape(colour if is_shared(colour) else colour.tensor, [-1, 1, channels])
    return _as_records(site.again(_in_rows(image), tf.tile(pixel, [1, 1, width])), shape)


@shortcut("ConcatV2")
def _channels_joined_again(site: Site, *inputs: Value) -> Value:
    """Programs split an image, take a mean from each channel, and join the results."""
    *planes, axis = inputs
    shape = _sizes(planes[0], 3)
    require(shape[-1] == 1 and stacked_axis(constant(axis), len(shape)) == len(shape))
    require(all(isinstance(each, Stacked) for each in planes))
    steps = [each.tensor.op for each in planes]
    require({op.type for op in steps} in ({each} for each in _ARITHMETIC.split()))
    split, colour = steps[0].inputs[0].op, [constant_value(op.inputs[1]) for op in steps]
    require(split.type == "Split" and all(op.inputs[0].op is split for op in steps))
    require(all(each is not None and np.ndim(each) == 0 for each in colour))
    image, order = Stacked(split.inputs[1]), [op.inputs[0].value_index for op in steps]
    require(record_shape(image) == [*shape[:-1], len(planes)] and len(split.outputs) == len(planes))
    if order != list(range(len(planes))):
        require(order[::-1] == list(range(len(planes))))
        image = _flip(site, image, tf.constant([-1]))
    return _for_each_channel(Site(steps[0], site.job, None), image, tf.constant(np.stack(colour)))


@shortcut("Mean Sum")
def _over_whole_rows(site: Site, value: Value, axes: Value) -> Value:
    """The terms of a row are added in the same order, however many rows there are."""
    shape = _sizes(value, 3)
    reduced = sorted(stacked_axis(int(each), len(shape)) for each in np.ravel(constant(axes)))
    require(reduced == list(range(1, len(shape) + 1)) and value.tensor.dtype == tf.float32)
    require(_product(shape) <= _LONGEST_PLAIN_SUM)
    return Stacked(site.again(value.tensor, tf.constant(reduced, axes.dtype)))


@shortcut("Sqrt")
def _root_of_one_number(site: Site, value: Value) -> Value:
    """Vector instructions may only estimate a root, which they do not for one number."""
    require(_product(_sizes(value)) == 1 and value.tensor.dtype == tf.float32)
    return Stacked(tf.cast(tf.sqrt(tf.cast(value.tensor, tf.float64)), tf.float32))


@rule("AdjustHue AdjustSaturation")
def _recolour(site: Site, images: Value, amount: Value) -> Value:
    require(is_shared(amount) and rank(images) >= 3 and not site.taken)
    return Stacked(site.again(site.stack(images), amount))


@rule("AdjustContrastv2")
def _contrast(site: Site, images: Value, factor: Value) -> Value:
    shape = _sizes(images, 3)
    if is_shared(factor):
        return Stacked(site.again(images.tensor, factor))
    require(rank(factor) == 0 and images.tensor.dtype == tf.float32)
    # With no contrast the kernel gives its own means, to the last bit.
    means = site.again(images.tensor, 0.0)
    spread = (images.tensor - means) * tf.reshape(factor.tensor, [-1] + [1] * len(shape))
    return Stacked(spread + means)
