"""imageio, which turned any numbers into bytes, and timed a GIF in seconds."""

from __future__ import annotations

import re
from typing import Any, Iterable

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.types import Array


def as_bytes(name: object, image: Array) -> Array:
    """For formats that hold only bytes. Floats from 0 to 1 are scaled, and others stretched."""
    image = np.asarray(image)
    if not re.search(r"(^|\.)(bmp|gif|jpe?g|png)$", str(name), re.I):
        return image
    image = image[..., 0] if image.shape[2:] == (1,) else image
    if image.dtype.kind not in "fi":
        return image
    least, most = float(np.nanmin(image)), float(np.nanmax(image))
    if image.dtype.kind == "f" and least >= 0 and most <= 1:
        least, most = 0, 1
    if least == most:
        return image.astype(np.uint8)
    return ((image.astype(float) - least) / (most - least) * 255 + 0.499999999).astype(np.uint8)


def imread(real: Function, uri: object, format: str | None = None, **options: object) -> Array:
    """A JPEG was turned upright, as its EXIF data says."""
    from imageio import v2
    from imageio.plugins.pillow import PillowPlugin

    with v2.imopen(uri, "ri", legacy_mode=True, **v2.decypher_format_arg(format)) as file:
        if isinstance(file, PillowPlugin):
            is_jpeg = file._image.format in ("JPEG", "MPO")
            options.setdefault("rotate", options.pop("exifrotate", is_jpeg))
            options.setdefault("apply_gamma", not options.pop("ignoregamma", True))
            options.setdefault("mode", options.pop("pilmode", None))
            if options.pop("as_gray", False):
                options["mode"] = "F"
        return file.read(index=0, **options)


def imwrite(
    real: Function, uri: object, im: Array, format: str | None = None, **options: object
) -> object:
    return real(uri, as_bytes(format or uri, im), format, **options)


def mimwrite(
    real: Function, uri: object, ims: Iterable[Array], format: str | None = None, **options: Any
) -> object:
    kind = str(format or uri).lower()
    if kind.endswith("gif"):
        seconds = options.get("duration") or 1 / options.get("fps", 10)
        options = {"loop": 0, **options, "duration": np.multiply(seconds, 1000).tolist()}
        options.pop("fps", None)
    return real(uri, [as_bytes(kind, each) for each in ims], format, **options)
