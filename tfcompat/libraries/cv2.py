"""OpenCV, which took NumPy's floats for coordinates, and gave lists and columns."""

from __future__ import annotations

from typing import Any

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.types import Array


def _whole(point: Array) -> tuple[int, ...]:
    return tuple(int(each) for each in np.ravel(point))


def between_points(real: Function, img: Array, *args: Array, **options: Array) -> Array:
    points: dict[str, Array] = {
        name: _whole(options[name]) for name in ("pt1", "pt2") if name in options
    }
    options.update(points)
    return real(img, *map(_whole, args[:2]), *args[2:], **options)


def circle(
    real: Function, img: Array, center: Array, radius: float, *args: Any, **options: Any
) -> Array:
    return real(img, _whole(center), int(radius), *args, **options)


def ellipse(real: Function, img: Array, *args: Array, **options: object) -> Array:
    """The other form of the call has a rotated box, which is made of floats."""
    if len(args) > 1 and len(args[0]) == 2:
        args = (*map(_whole, args[:2]), *args[2:])
    return real(img, *args, **options)


def getRotationMatrix2D(real: Function, center: Array, angle: Array, scale: Array) -> Array:
    return real(tuple(np.ravel(center).tolist()), np.ravel(angle).item(), np.ravel(scale).item())


def putText(
    real: Function,
    img: Array,
    text: str,
    org: Array,
    fontFace: int,
    fontScale: float,
    color: Array,
    *args: object,
    **options: object,
) -> Array:
    """OpenCV 5 writes only on bytes, so other images are painted through a mask."""
    where = (text, _whole(org), fontFace, fontScale)
    if getattr(img, "dtype", np.uint8) == np.uint8:
        return real(img, *where, color, *args, **options)
    mask = real(np.zeros(img.shape[:2], np.uint8), *where, 255, *args, **options)
    img[mask > 127] = np.append(color, [0] * 4)[: np.atleast_3d(img).shape[2]]
    return img


def resize(real: Function, src: Array, dsize: Array, *args: object, **options: object) -> Array:
    return real(src, dsize if dsize is None else _whole(dsize), *args, **options)


def pointPolygonTest(real: Function, contour: Array, pt: Array, measureDist: bool) -> float:
    return real(contour, tuple(np.ravel(pt).tolist()), measureDist)


def as_points(real: Function, *args: object, **options: object) -> Array:
    """Each point or line was a row of its own, so programs read `lines[i][0]`."""
    found = real(*args, **options)
    return found[:, None] if np.ndim(found) == 2 else found


def calcHist(real: Function, *args: object, **options: object) -> Array:
    counts = real(*args, **options)
    return counts[:, None] if counts.ndim == 1 else counts


def findContours(real: Function, *args: object, **options: object) -> tuple[list[Array], Array]:
    contours, hierarchy = real(*args, **options)
    return list(contours), hierarchy


def as_column(real: Function, *args: object, **options: object) -> Array:
    found = real(*args, **options)
    return np.reshape(found, (-1, 1)) if len(found) else found
