"""Image augmentation as 1.13.1 did it. Keras has since swapped its axes and moved its centre."""

from __future__ import annotations

import numpy as np

from tfcompat.companions.keras.amendments import amends
from tfcompat.core.patching import Function
from tfcompat.types import Array


@amends("preprocessing.image:apply_affine_transform")
def _transform_rows_first(
    original: Function,
    x: Array,
    theta: float = 0,
    tx: float = 0,
    ty: float = 0,
    shear: float = 0,
    zx: float = 1,
    zy: float = 1,
    row_axis: int = 0,
    col_axis: int = 1,
    channel_axis: int = 2,
    fill_mode: str = "nearest",
    cval: float = 0.0,
    order: int = 1,
) -> Array:
    """Image augmentation has since swapped the axes of its transforms and moved their centre."""
    if (theta, tx, ty, shear, zx, zy) == (0, 0, 0, 0, 1, 1):
        return x
    from scipy import ndimage

    turn, slant = np.deg2rad([theta, shear])
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    matrix = rotation @ [[zx, -zy * np.sin(slant)], [0, zy * np.cos(slant)]]
    centre = (np.array([x.shape[row_axis], x.shape[col_axis]]) + 1) / 2
    offset = centre - matrix @ centre + rotation @ [tx, ty]
    planes = [
        ndimage.affine_transform(plane, matrix, offset, order=order, mode=fill_mode, cval=cval)
        for plane in np.moveaxis(x, channel_axis, 0)
    ]
    return np.stack(planes, channel_axis)


@amends("preprocessing.image:apply_brightness_shift")
def _stretch_before_brightening(
    original: Function, x: Array, brightness: float, *_: object
) -> Array:
    """A brightness shift always stretched the image to the range 0 to 255, and left it there."""
    return original(x, brightness)
