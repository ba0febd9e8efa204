"""Images whose size varies. Their pixels are put off until they have one size, or are needed.

Their sizes are read from the files' headers, so arithmetic on those is done for all at once.
"""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.program import RANDOM_OPS
from tfcompat.inputs.vectorize.records import (
    CORES,
    Deferred,
    Record,
    Result,
    Size,
    Window,
    each_record,
    one_by_one,
)
from tfcompat.inputs.vectorize.rules import elementwise
from tfcompat.inputs.vectorize.site import Site, deferring, rule, shortcut
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    constant,
    lengths,
    rank,
    record_shape,
    require,
    stacked_axis,
)
from tfcompat.types import Tensor

DECODERS = ("DecodeImage", "DecodeJpeg", "DecodePng")
_JPEG_START, _JPEG_END, _PNG_START = b"\xff\xd8\xff", b"\xff\xd9", b"\x89PNG"
# By the colour type in a PNG's header.
_PNG_CHANNELS = (1, 0, 3, 3, 2, 0, 4)
# A JPEG's colours are interpolated, so they differ near the edge of a part that is decoded alone.
_MARGIN = (2, 4, 0)


@rule("ExtractJpegShape ReadFile SampleDistortedBoundingBox SampleDistortedBoundingBoxV2")
def _before_the_pixels(site: Site, *inputs: Value) -> list[Value]:
    site.may_fail_on_a_value()
    require(all(each.shape.is_fully_defined() for each in site.op.outputs))
    reads = site.op.type == "ReadFile"
    if reads:
        site.job.slow.append(site.op)
    return one_by_one(site.job, site.op, inputs, CORES if reads else 1)


@rule(" ".join(DECODERS))
def _decode(site: Site, contents: Value) -> Deferred:
    """Each of these ops decodes whatever format it finds."""
    site.may_fail_on_a_value()
    op, channels, files = site.op, site.attribute("channels"), site.stack(contents)
    settings = {}
    if op.type == "DecodeJpeg":
        require(site.attribute("ratio") == 1 and not site.attribute("try_recover_truncated"))
        require(site.attribute("fancy_upscaling"))
        settings["dct_method"] = site.attribute("dct_method")
    require(rank(contents) == 0 and op.outputs[0].shape.ndims in (None, 3))
    site.job.slow.append(op)
    shapes = _shapes_in_the_headers(site, files, channels)
    # Only decoding to its end shows that a file has been cut short.
    is_whole_jpeg = Stacked(_has(files, _JPEG_START, 0) & _has(files, _JPEG_END, -len(_JPEG_END)))

    def whole(file: Tensor, shape: Callable[[], Tensor]) -> Tensor:
        image = tf.ensure_shape(site.again(file), [None, None, channels or None])
        if not channels:  # A PNG can have transparency that its header does not mention.
            fits = tf.equal(tf.shape(image)[2], shape()[2])
            with tf.control_dependencies([tf.raw_ops.Assert(condition=fits, data=[fits])]):
                return tf.identity(image)
        return image

    def make(record: Record) -> Tensor:
        return whole(record.pick(contents), lambda: record.pick(shapes))

    def window(record: Record, begin: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
        file, shape = record.pick(contents), record.pick(shapes)
        start = tf.maximum(begin - _MARGIN, 0) * [1, 1, 0]
        end = tf.where(size < 0, shape, tf.minimum(begin + size + _MARGIN, shape))

        def part() -> tuple[Tensor, Tensor]:
            box = tf.concat([start[:2], (end - start)[:2]], 0)
            return tf.image.decode_and_crop_jpeg(file, box, channels, **settings), start

        def everything() -> tuple[Tensor, Tensor]:
            return whole(file, lambda: shape), tf.zeros([3], tf.int32)

        image, origin = tf.cond(record.pick(is_whole_jpeg), part, everything)
        return image, origin

    height, width, depth = tf.unstack(shapes.tensor, axis=1)
    can_crop = op.type != "DecodePng" and op.outputs[0].dtype == tf.uint8 and channels in (0, 1, 3)
    return _deferred(site, make, [height, width, channels or depth], window if can_crop else None)


def _has(files: Tensor, mark: bytes, at: int) -> Tensor:
    return tf.equal(tf.strings.substr(files, at, len(mark)), mark)


def _shapes_in_the_headers(site: Site, files: Tensor, channels: int) -> Stacked:
    """This fails on a file that is neither a PNG nor a JPEG."""
    is_png = _has(files, _PNG_START, 0)
    header = tf.cast(tf.io.decode_raw(tf.strings.substr(files, 16, 10), tf.uint8), tf.int32)
    sides = tf.reduce_sum(tf.reshape(header[:, :8], [-1, 2, 4]) * [2**24, 2**16, 2**8, 1], 2)
    depth = tf.gather(_PNG_CHANNELS, tf.minimum(header[:, 9], len(_PNG_CHANNELS) - 1))
    of_pngs = tf.stack([sides[:, 1], sides[:, 0], depth], 1)

    def of_any_mixture() -> Tensor:
        def one(record: Record) -> list[Tensor]:
            file, if_png = record.pick(Stacked(files)), record.pick(Stacked(of_pngs))

            def if_jpeg() -> Tensor:  # CMYK is decoded as RGB.
                return tf.minimum(tf.image.extract_jpeg_shape(file), [tf.int32.max] * 2 + [3])

            return [tf.cond(record.pick(Stacked(is_png)), lambda: if_png, if_jpeg)]

        return each_record(site.job, one, [Result(tf.int32, [3])])[0].tensor

    shapes = tf.cond(tf.reduce_all(is_png), lambda: of_pngs, of_any_mixture)
    return Stacked(shapes * [1, 1, 0] + [0, 0, channels] if channels else shapes)


def _deferred(
    site: Site,
    make: Callable[[Record], Tensor],
    sizes: Sequence[Size],
    window: Window | None = None,
) -> Deferred:
    op, built = site.op, site.job.built
    built[op] = 0

    def making(record: Record) -> Tensor:
        built[op] += 1
        return make(record)

    def cutting(record: Record, begin: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
        assert window
        built[op] += 1
        return window(record, begin, size)

    return _as_claimed(site, Deferred(making, list(sizes), window and cutting))


def _later(
    site: Site, inputs: Sequence[Value], sizes: Sequence[Size], window: Window | None = None
) -> Deferred:
    return _deferred(site, lambda record: record.compute(site.op, inputs), sizes, window)


@deferring("Identity")
def _as_claimed(site: Site, image: Deferred) -> Deferred:
    """With the sizes that the program has set, where those are all that were missing."""
    claimed = site.op.outputs[0].shape
    require(claimed.ndims in (None, len(image.sizes)))
    return image._replace(sizes=claimed.as_list()) if claimed.is_fully_defined() else image


@deferring("*")
def _of_a_known_shape(site: Site, *inputs: Value) -> Deferred:
    outputs = site.op.outputs
    require(len(outputs) == 1 and outputs[0].shape.is_fully_defined())
    require(site.op.type not in RANDOM_OPS and not site.op.op_def.is_stateful)
    return _later(site, inputs, outputs[0].shape.as_list())


def _columns(site: Site, vector: Value, length: int) -> list[Tensor]:
    require(record_shape(vector) == [length] and site.stack(vector).dtype == tf.int32)
    return list(tf.unstack(site.stack(vector), axis=1))


def _shapes(site: Site, image: Deferred) -> Tensor:
    return tf.stack([tf.broadcast_to(each, [site.job.count]) for each in image.sizes], 1)


@deferring("Shape")
def _shape(site: Site, image: Deferred) -> Value:
    return Stacked(tf.cast(_shapes(site, image), site.op.outputs[0].dtype))


@deferring("Size")
def _size(site: Site, image: Deferred) -> Value:
    return Stacked(tf.reduce_prod(_shape(site, image).tensor, 1))


@deferring("Rank")
def _rank(site: Site, image: Deferred) -> Value:
    return tf.constant(len(image.sizes))


@deferring("ExpandDims")
def _as_a_batch(site: Site, image: Deferred, axis: Value) -> Deferred:
    require(constant(axis) == 0)

    def window(record: Record, begin: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
        assert image.window
        part, origin = image.window(record, begin[1:], size[1:])
        return tf.expand_dims(part, 0), tf.pad(origin, [[1, 0]])

    return _later(site, [image, axis], [1, *image.sizes], image.window and window)


@deferring("Squeeze")
def _out_of_a_batch(site: Site, image: Deferred) -> Deferred:
    require(site.attribute("squeeze_dims") == [0])
    return _later(site, [image], image.sizes[1:])


@deferring(f"{elementwise.EXACT} {elementwise.EXACT_PAIRS} AdjustHue AdjustSaturation Cast")
def _each_pixel(site: Site, *inputs: Value) -> Deferred:
    """A crop that follows is made first."""
    image, *others = sorted(inputs, key=lambda each: not isinstance(each, Deferred))
    channels = image.sizes[-1] if isinstance(image.sizes[-1], int) else 1
    require(not any(isinstance(each, Deferred) for each in others))
    require(all(record_shape(each) in ([], [1], [channels]) for each in others))

    def window(record: Record, begin: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
        part, origin = image.window(record, begin, size)
        tensors = [part if each is image else record.pick(each) for each in inputs]
        return site.again(*tensors), origin

    # What becomes of a float that an integer cannot hold depends on its place in the tensor.
    narrows = site.op.inputs[0].dtype.is_floating and site.op.outputs[0].dtype.is_integer
    return _later(site, inputs, image.sizes, window if image.window and not narrows else None)


@deferring("AdjustContrastv2 EnsureShape ReverseV2")
def _of_the_same_size(site: Site, image: Value, *settings: Value) -> Deferred:
    require(isinstance(image, Deferred))
    return _later(site, [image, *settings], image.sizes)


@deferring("Slice")
def _crop(site: Site, image: Value, begin: Value, size: Value) -> Deferred:
    require(isinstance(image, Deferred) and not isinstance(size, Deferred))
    require(not isinstance(begin, Deferred))
    starts, wanted = (_columns(site, each, len(image.sizes)) for each in (begin, size))
    sizes = [
        tf.where(each < 0, whole - start, each)
        for whole, start, each in zip(image.sizes, starts, wanted)
    ]
    return _later(site, [image, begin, size], sizes)


@deferring("Pad PadV2 MirrorPad")
def _pad(site: Site, image: Value, paddings: Value, *filler: Value) -> Deferred:
    require(isinstance(image, Deferred) and not isinstance(paddings, Deferred))
    added = _columns(site, Stacked(tf.reduce_sum(site.stack(paddings), 2)), len(image.sizes))
    return _later(site, [image, paddings, *filler], [a + b for a, b in zip(image.sizes, added)])


@deferring("ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor")
def _resize(site: Site, images: Value, size: Value) -> Deferred:
    require(isinstance(images, Deferred) and not isinstance(size, Deferred))
    count, _, _, channels = images.sizes
    return _later(site, [images, size], [count, *_columns(site, size, 2), channels])


@deferring("ConcatV2")
def _join(site: Site, *inputs: Value) -> Deferred:
    *images, axis = inputs
    require(all(isinstance(each, Deferred) for each in images))
    require(len({len(each.sizes) for each in images}) == 1)
    sizes = list(images[0].sizes)
    at = stacked_axis(constant(axis), len(sizes)) - 1
    sizes[at] = sum(each.sizes[at] for each in images)
    return _later(site, inputs, sizes)


@deferring("Reshape")
@shortcut("Reshape")
def _to_its_own_shape(site: Site, value: Value, shape: Value) -> Deferred:
    """Records of raw pixels usually hold their height and width."""
    require(isinstance(shape, Stacked) and not site.taken)
    wanted = _columns(site, shape, 3)
    if isinstance(value, Deferred):
        total = tf.reduce_prod(_shapes(site, value), 1)
    else:
        require(isinstance(value, Ragged) and rank(value) == 1)
        total = tf.cast(lengths(value), tf.int32)
    missing = total // tf.maximum(-tf.reduce_prod(shape.tensor, 1), 1)
    return _later(site, [value, shape], [tf.where(each < 0, missing, each) for each in wanted])
