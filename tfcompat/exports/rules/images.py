"""Decoding, resizing and pooling of images."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import tf
from tfcompat.exports.rules.indexing import INT32, INT64
from tfcompat.exports.site import Site, Value, require, rule

_FLOAT, _UINT8, _UINT16 = (each.as_datatype_enum for each in (tf.float32, tf.uint8, tf.uint16))


@rule("DecodeImage")
def _decode(site: Site) -> Value:
    """1.13.1's `DecodePng` also reads a JPEG, and the only frame of a GIF."""
    channels, dtype, rest = site.attr("channels"), site.attr("dtype").type, site["contents"]
    readers: dict[bytes, Callable[[Value], Value]] = {}
    readers[b"BM"] = lambda data: site.DecodeBmp(data, channels=channels)
    if site.attr("expand_animations").b:
        readers[b"GIF"] = site.DecodeGif
    if dtype != _UINT8:
        readers[b"\x89PNG"] = lambda data: site.DecodePng(data, channels=channels, dtype=_UINT16)
    images = []
    for start, read in readers.items():
        rest, chosen = site.Switch(rest, site.Equal(site.Substr(rest, 0, len(start)), start))
        images.append(read(chosen))
    images.append(site.DecodePng(rest, channels=channels))
    return site.Merge([_converted(site, each, dtype) for each in images])[0]


def _converted(site: Site, image: Value, dtype: int) -> Value:
    if image.dtype == dtype:
        return image
    factor = 1 / tf.as_dtype(image.dtype).max if dtype == _FLOAT else 256
    return site.Mul(site.cast(image, dtype), factor)


@rule("EncodeJpegVariableQuality")
def _encode(site: Site) -> Value:
    """The old op's quality is an attribute, so each that may be asked for needs a branch."""
    image, quality = site.inputs
    known = site.body.constant(quality.name)
    if known is not None:
        return site.EncodeJpeg(image, quality=int(known))
    branches = [site.Switch(image, site.Equal(quality, each))[1] for each in range(101)]
    return site.Merge([site.EncodeJpeg(x, quality=at) for at, x in enumerate(branches)])[0]


@rule("ResizeNearestNeighbor", "ResizeBilinear")
def _resize(site: Site) -> Any:
    if not site.attr("half_pixel_centers").b:
        return None
    images, size = site.inputs
    if _repeats_pixels(site, site.shape(images), site.body.shape(site.body.outputs(site.node)[0])):
        return site.as_op(site.node.op)
    images = site.cast(images, _FLOAT) if "Bilinear" in site.node.op else images
    shape = site.Shape(images)
    for axis in (1, 2):
        sizes = site.GatherV2(shape, axis, 0), site.GatherV2(size, axis - 1, 0)
        parts = [
            _weighted(site, site.GatherV2(images, indices, axis), weights, 3 - axis)
            for indices, weights in _sources(site, *sizes)
        ]
        images = site.Add(*parts) if len(parts) > 1 else parts[0]
    return images


@rule("ResizeNearestNeighborGrad", "ResizeBilinearGrad")
def _resize_gradient(site: Site) -> Any:
    if not site.attr("half_pixel_centers").b:
        return None
    gradient, original = site.inputs
    before = site.body.shape(site.body.outputs(site.node)[0])
    if _repeats_pixels(site, before, site.shape(gradient)):
        return site.as_op(site.node.op)
    if "Bilinear" in site.node.op:
        original = site.GatherV2(site.Shape(original), [1, 2], 0)
    shape = site.Shape(gradient)
    for axis, order in [(1, [1, 0, 2, 3]), (2, [2, 1, 0, 3])]:
        count, rows = site.GatherV2(original, axis - 1, 0), site.Transpose(gradient, order)
        parts = [
            site.UnsortedSegmentSum(_weighted(site, rows, weights, 3), indices, count)
            for indices, weights in _sources(site, count, site.GatherV2(shape, axis, 0))
        ]
        gradient = site.Transpose(site.AddN(parts), order)
    return site.cast(gradient, site.attr("T").type)


def _repeats_pixels(site: Site, before: Any, after: Any) -> bool:
    """Then it makes no difference where a pixel's centre is."""
    if "Nearest" not in site.node.op or before is None or after is None:
        return False
    return all(old and new and new % old == 0 for old, new in zip(before[1:3], after[1:3]))


def _sources(site: Site, before: Value, after: Value) -> list[tuple[Value, Value | None]]:
    """Along one axis, the old pixels that the new ones are made of, and their weights."""
    scale = site.RealDiv(site.cast(before, _FLOAT), site.cast(after, _FLOAT))
    centres = site.Mul(site.Add(site.cast(site.Range(0, after, 1), _FLOAT), 0.5), scale)

    def inside(places: Value) -> Value:
        return site.Minimum(site.Maximum(site.cast(places, INT32), 0), site.Sub(before, 1))

    if "Nearest" in site.node.op:
        return [(inside(centres), None)]
    places = site.Sub(centres, 0.5)
    below = site.Floor(places)
    share = site.Sub(places, below)
    return [(inside(below), site.Sub(1, share)), (inside(site.Add(below, 1)), share)]


def _weighted(site: Site, x: Value, weights: Value | None, later_axes: int) -> Value:
    return x if weights is None else site.Mul(x, site.Reshape(weights, [-1] + [1] * later_axes))


@rule("MaxPoolWithArgmax")
def _pool(site: Site) -> Any:
    """Without the attribute, whether an index counts earlier images depends on the release."""
    if not site.attr("include_batch_in_index").b:
        return None
    require(site.attr("Targmax").type == INT64)
    pooled, indices = site.as_op("MaxPoolWithArgmax")
    shape = site.Shape(site["input"], out_type=INT64)
    size = site.Prod(site.GatherV2(shape, [1, 2, 3], 0), 0)
    starts = site.Mul(site.Range(0, site.GatherV2(shape, 0, 0), 1), size)
    return [pooled, site.Add(site.FloorMod(indices, size), site.Reshape(starts, [-1, 1, 1, 1]))]


@rule("MaxPoolGradWithArgmax")
def _pool_gradient(site: Site) -> Any:
    if not site.attr("include_batch_in_index").b:
        return None
    for key in ("ksize", "strides", "padding"):
        site.attr(key)
    images, gradient, indices = site.inputs
    flat = site.UnsortedSegmentSum(gradient, indices, site.Size(images))
    return site.Reshape(flat, site.Shape(images))
