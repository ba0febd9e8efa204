"""What scikit-image has removed, and its old ways with channels and types."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.libraries.imageio import as_bytes
from tfcompat.types import Array


def circle(r: float, c: float, radius: float, shape: object = None) -> tuple[Array, Array]:
    from skimage.draw import disk

    return disk((r, c), radius, shape=shape)


def compare_psnr(im_true: Array, im_test: Array, data_range: float | None = None) -> float:
    from skimage.metrics import peak_signal_noise_ratio

    return peak_signal_noise_ratio(im_true, im_test, data_range=data_range)


def compare_ssim(
    X: Array, Y: Array, win_size: int | None = None, multichannel: bool = False, **options: Any
) -> Array:
    """Floats were taken to range from -1 to 1."""
    from skimage.metrics import structural_similarity

    if options.get("data_range") is None and X.dtype.kind == "f":
        options["data_range"] = 2
    axis = -1 if multichannel else None
    return structural_similarity(X, Y, win_size=win_size, channel_axis=axis, **options)


def rgb2gray(real: Function, rgb: Array, **options: object) -> Array:
    return rgb if np.ndim(rgb) == 2 else real(np.asarray(rgb)[..., :3], **options)


def with_channels(
    real: Function, image: Array, *args: object, multichannel: bool | None = None, **options: object
) -> Array:
    """A third axis was taken for colours unless the call said otherwise."""
    if multichannel is None:
        multichannel = np.ndim(image) == 3 and (real.__name__ != "gaussian" or image.shape[2] == 3)
    return real(image, *args, **{"channel_axis": -1 if multichannel else None, **options})


def in_doubles(real: Function, image: Array, *args: object, **options: object) -> Array:
    """Whatever came in, float64 came out."""
    from skimage.util import img_as_float

    image = np.asarray(image)
    image = image if options.get("preserve_range") else img_as_float(image)
    return real(image.astype(float), *args, **options)


def rescale(real: Function, image: Array, *args: object, **options: object) -> Array:
    return in_doubles(functools.partial(with_channels, real), image, *args, **options)


def imsave(real: Function, fname: object, arr: Array, **options: object) -> None:
    real(fname, as_bytes(fname, arr), **options)
