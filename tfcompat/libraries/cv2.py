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


def putText(real: Function, img: Array, text: str, org: Array, *args: Any, **options: Any) -> Array:
    return real(img, text, _whole(org), *args, **options)


def findContours(real: Function, *args: object, **options: object) -> tuple[list[Array], Array]:
    contours, hierarchy = real(*args, **options)
    return list(contours), hierarchy


def as_column(real: Function, *args: object, **options: object) -> Array:
    found = real(*args, **options)
    return np.reshape(found, (-1, 1)) if len(found) else found
