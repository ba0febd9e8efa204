"""The image functions of `scipy.misc`. They stretch anything but bytes to the range 0 to 255."""

from __future__ import annotations

from typing import IO, Sequence

import numpy as np
from PIL import Image, ImageFilter

from tfcompat.libraries import pillow
from tfcompat.types import Array, Picture

_FILTERS = {"nearest": 0, "lanczos": 1, "bilinear": 2, "bicubic": 3, "cubic": 3}
_EFFECTS = """
    blur contour detail edge_enhance edge_enhance_more emboss find_edges sharpen smooth smooth_more
""".split()
_CHANNELS = {"RGB": 3, "YCbCr": 3, "RGBA": 4, "CMYK": 4}


def _limits(data: Array, cmin: Array, cmax: Array) -> tuple[float, float]:
    """The lowest value and the span, as Python's numbers, which leave the data's type alone."""
    least = np.asarray(data.min() if cmin is None else cmin)
    most = np.asarray(data.max() if cmax is None else cmax)
    return least.item(), np.subtract(most, least).item()


def bytescale(
    data: Array, cmin: Array = None, cmax: Array = None, high: float = 255, low: float = 0
) -> Array:
    if data.dtype == np.uint8:
        return data
    least, span = _limits(data, cmin, cmax)
    if not 0 <= low <= high <= 255 or span < 0:
        raise ValueError("bytescale needs 0 <= low <= high <= 255, and cmin <= cmax.")
    if data.dtype.kind in "iu":
        data = data.astype(float)
    stretched = (data - least) * (float(high - low) / (span or 1)) + float(low)
    return (stretched.clip(float(low), float(high)) + 0.5).astype(np.uint8)


def toimage(
    arr: Array,
    high: float = 255,
    low: float = 0,
    cmin: Array = None,
    cmax: Array = None,
    pal: Array = None,
    mode: str | None = None,
    channel_axis: int | None = None,
) -> Picture:
    data = np.asarray(arr)
    if np.iscomplexobj(data):
        raise ValueError("An image cannot hold complex numbers.")
    if data.ndim != 2:
        data = _channels_last(data, channel_axis)
        mode = mode or ("RGB" if data.shape[2] == 3 else "RGBA")
        if _CHANNELS.get(mode) != data.shape[2]:
            raise ValueError(f"The mode {mode} does not fit {data.shape[2]} channels.")
        return _picture(mode, bytescale(data, cmin, cmax, high, low))
    if mode == "F":
        return _picture(mode, data.astype(np.float32))
    if mode == "1":
        return Image.fromarray(data > high)
    if mode == "I":
        least, span = _limits(data, cmin, cmax)
        return _picture(mode, ((data * 1.0 - least) * (high - low) / span + low).astype(np.uint32))
    if mode not in (None, "L", "P"):
        raise ValueError(f"The mode {mode} does not fit one channel.")
    picture = _picture("L", bytescale(data, cmin, cmax, high, low))
    if pal is not None or mode == "P":
        colours = np.arange(256).repeat(3) if pal is None else pal
        picture.putpalette(np.asarray(colours).astype(np.uint8).tobytes())
    return picture


def _channels_last(data: Array, axis: int | None) -> Array:
    """Unless it is given, the channels are on the first axis of length 3, or else of length 4."""
    fitting = [n for size in (3, 4) for n, length in enumerate(data.shape) if length == size]
    if data.ndim != 3 or not fitting or axis is not None and data.shape[axis] not in (3, 4):
        raise ValueError(f"An array of shape {data.shape} is not an image.")
    return np.moveaxis(data, fitting[0] if axis is None else axis, 2)


def _picture(mode: str, pixels: Array) -> Picture:
    return Image.frombytes(mode, pixels.shape[1::-1], pixels.tobytes())


def fromimage(im: Picture, flatten: bool = False, mode: str | None = None) -> Array:
    if not isinstance(im, Image.Image):
        raise TypeError("fromimage takes an image of Pillow's.")
    if im.mode == "I;16" and im.format == "PNG":
        im = im.convert("I")  # As Pillow used to open it.
    if mode is None and im.mode == "P":
        mode = "RGBA" if "transparency" in im.info else "RGB"
    if mode not in (None, im.mode):
        im = pillow.convert(Image.Image.convert, im, mode)
    if flatten or im.mode == "1":
        im = im.convert("F" if flatten else "L")
    return np.array(im)


def imread(name: str | IO[bytes], flatten: bool = False, mode: str | None = None) -> Array:
    return fromimage(Image.open(name), flatten, mode)


def ndimage_imread(fname: str | IO[bytes], flatten: bool = False, mode: str | None = None) -> Array:
    return imread(fname, flatten, mode)


def imsave(name: str | IO[bytes], arr: Array, format: str | None = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imshow(arr: Array) -> None:
    toimage(arr).show()


def imresize(
    arr: Array, size: float | Sequence[int], interp: str = "bilinear", mode: str | None = None
) -> Array:
    """An integer `size` is a percentage, and a float is a factor."""
    picture, given = toimage(arr, mode=mode), np.asarray(size)
    if given.ndim:
        sides = given[1::-1]
    else:
        sides = np.multiply(picture.size, given / 100 if given.dtype.kind == "i" else given)
    return fromimage(picture.resize(tuple(map(int, sides)), _FILTERS[interp]))


def imrotate(arr: Array, angle: float, interp: str = "bilinear") -> Array:
    return fromimage(toimage(arr).rotate(angle, _FILTERS[interp]))


def imfilter(arr: Array, ftype: str) -> Array:
    if ftype not in _EFFECTS:
        raise ValueError(f"There is no filter {ftype!r}.")
    return fromimage(toimage(arr).filter(getattr(ImageFilter, ftype.upper())))
