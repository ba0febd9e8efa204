"""Pillow: the sizes of text, the default font, and coordinates as it used to take them."""

from __future__ import annotations

import functools
import os
from typing import Any

import numpy as np
from PIL import Image

from tfcompat.core.patching import Function
from tfcompat.types import Array, Drawing, Font, Picture

_WEIGHTS_OF_GREY = np.array([19595, 38470, 7471], np.int32)


def getsize(font: Font, text: str, *args: object, **kwargs: object) -> tuple[int, int]:
    options = {**dict(zip(["direction", "features"], args)), **kwargs}
    return tuple(font.getbbox(text, **options)[2:])


def getoffset(font: Font, text: str) -> tuple[int, int]:
    return tuple(font.getbbox(text)[:2])


def getsize_multiline(
    font: Font, text: str, direction: str | None = None, spacing: int = 4, features: object = None
) -> tuple[int, int]:
    widths = [getsize(font, line, direction, features)[0] for line in text.split("\n")]
    return max(widths), len(widths) * (getsize(font, "A")[1] + spacing) - spacing


def multiline_textsize(
    draw: Drawing,
    text: str,
    font: Font = None,
    spacing: int = 4,
    direction: str | None = None,
    features: object = None,
) -> tuple[int, int]:
    return getsize_multiline(font or draw.getfont(), text, direction, spacing, features)


def textsize(
    draw: Drawing, text: str, font: Font = None, spacing: int = 4, *args: Any, **kwargs: Any
) -> tuple[int, int]:
    if isinstance(text, str) and "\n" in text:
        return multiline_textsize(draw, text, font, spacing, *args, **kwargs)
    return getsize(font or draw.getfont(), text, *args, **kwargs)


@functools.lru_cache(maxsize=None)
def _bitmap_font() -> Font:
    from PIL import ImageFont

    return getattr(ImageFont, "load_default_imagefont", ImageFont.load_default)()


def load_default(real: Function, *args: object, **kwargs: object) -> Font:
    return real(*args, **kwargs) if args or kwargs else _bitmap_font()


def with_bitmap_font(real: Function, *args: object, **kwargs: object) -> Drawing:
    draw = real(*args, **kwargs)
    draw.font = draw.font or _bitmap_font()
    return draw


def _whole(numbers: Array) -> tuple[int, ...]:
    return tuple(int(each) for each in np.ravel(numbers))


def rectangle(real: Function, draw: Drawing, xy: Array, *args: object, **kwargs: object) -> None:
    """Any two opposite corners would do."""
    real(draw, _whole(np.sort(np.reshape(xy, (2, 2)), axis=0)), *args, **kwargs)


def ellipse(real: Function, draw: Drawing, xy: Array, *args: object, **kwargs: object) -> None:
    """A box with its corners reversed held nothing."""
    left, top, right, bottom = _whole(xy)
    if left <= right and top <= bottom:
        real(draw, (left, top, right, bottom), *args, **kwargs)


def text(real: Function, draw: Drawing, xy: Array, *args: object, **kwargs: object) -> None:
    real(draw, _whole(xy), *args, **kwargs)


def with_whole_size(
    real: Function, first: object, size: Array, *args: object, **kwargs: object
) -> Picture:
    """Python used to let NumPy's floats pass for integers."""
    return real(first, _whole(size), *args, **kwargs)


def fromarray(real: Function, obj: Array, mode: str | None = None) -> Picture:
    """With a mode, the array's bytes were read in that mode, whatever their type."""
    if mode is None:
        return real(obj)
    pixels = np.asarray(obj)
    if pixels.ndim > (2 if mode in ("1", "L", "I", "P", "F") else 3 if mode == "RGB" else 4):
        raise ValueError(f"Too many dimensions for the mode {mode}: {pixels.ndim}.")
    size = (pixels.shape[1] if pixels.ndim > 1 else 1, pixels.shape[0])
    return Image.frombytes(mode, size, pixels.tobytes())


def convert(
    real: Function, picture: Picture, mode: str | None = None, *args: object, **kwargs: object
) -> Picture:
    """Grey was rounded down."""
    converted = real(picture, mode, *args, **kwargs)
    if mode == "L" and picture.mode in ("RGB", "RGBA") and not args and not kwargs:
        grey = np.asarray(picture)[..., :3] @ _WEIGHTS_OF_GREY >> 16
        converted.frombytes(grey.astype(np.uint8).tobytes())
    return converted


def save(
    real: Function, picture: Picture, fp: Any, format: str | None = None, **params: object
) -> None:
    """A PNG file took 32-bit integers, and kept 16 bits."""
    kind = format or os.path.splitext(str(getattr(fp, "name", fp)))[1][1:]
    if picture.mode == "I" and kind.upper() == "PNG":
        picture = picture.convert("I;16")
    real(picture, fp, format, **params)
