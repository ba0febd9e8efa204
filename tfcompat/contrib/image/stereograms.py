"""Pictures of random dots that show a depth when the eyes look past them."""

from __future__ import annotations

import functools
from typing import Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Array, Tensor, TensorLike

# The dots are the same in each run of a program, and take nothing from its own generator.
_DOTS = np.random.RandomState(0)


def single_image_random_dot_stereograms(
    depth_values: TensorLike,
    hidden_surface_removal: bool = True,
    convergence_dots_size: int = 8,
    dots_per_inch: int = 72,
    eye_separation: float = 2.5,
    mu: float = 0.3333,
    normalize: bool = True,
    normalize_max: float = -100.0,
    normalize_min: float = 100.0,
    border_level: float = 0.0,
    number_colors: int = 256,
    output_image_shape: Sequence[int] = (1024, 768, 1),
    output_data_window: Sequence[int] = (1022, 757),
) -> Tensor:
    """By the method of Thimbleby, Inglis and Witten. Both sizes give the width first."""
    width, height, channels = output_image_shape
    shape = (height, width, 3 if number_colors > 256 else channels)
    eyes, dot = int(eye_separation * dots_per_inch), convergence_dots_size
    spare = height - output_data_window[1]
    top = max(0, spare - dot) // 3 if dot > 0 else int(spare / 2)
    corner = (int((width - output_data_window[0]) / 2), top)

    def draw(values: Array) -> Array:
        values = values.astype(float)
        if normalize:
            is_given = normalize_max >= normalize_min
            low, high = (normalize_min, normalize_max) if is_given else (values.min(), values.max())
            values = (values - low) / ((high - low) or 1)
        depths = _placed(values.clip(0, 1), shape, corner, output_data_window, border_level)
        seen = _seen_by_both(depths, eyes, mu, border_level) if hidden_surface_removal else True
        gaps = np.floor((1 - mu * depths) * eyes / (2 - mu * depths) + 0.5).astype(int)
        colours = _DOTS.randint(0, 256, shape, np.uint8)
        if number_colors == 2:
            colours = colours // 128 * np.uint8(255)
        for row, gap, is_seen in zip(colours, gaps, np.broadcast_to(seen, gaps.shape)):
            row[:] = row[_sources(gap, is_seen)]
        for side in (-1, 1):
            left = width // 2 + side * ((eyes + 1) // 2 // 2) - dot // 2
            colours[height - top - dot : height - top, max(left, 0) : max(left + dot, 0)] = 0
        return colours

    picture = tf.py_func(draw, [depth_values], tf.uint8, name="SingleImageRandomDotStereograms")
    picture.set_shape(shape)
    return picture


def _placed(
    values: Array, shape: Sequence[int], corner: Sequence[int], window: Sequence[int], border: float
) -> Array:
    """The depth under each pixel, with `values` stretched over the window."""
    rows = (np.arange(shape[0]) - corner[1]) * values.shape[0] // window[1]
    columns = (np.arange(shape[1]) - corner[0]) * values.shape[1] // window[0]
    framed = np.pad(values, 1, "constant", constant_values=border)
    return framed[np.ix_(*(i.clip(-1, n) + 1 for i, n in zip((rows, columns), values.shape)))]


def _seen_by_both(depths: Array, eyes: int, mu: float, border: float) -> Array:
    """Whether the rays from a point to the two eyes pass over its neighbours."""
    rise = 2 * (2 - mu * depths) / (mu * eyes)
    reach, width = int(np.ceil(((1 - depths) / rise).max())) + 1, depths.shape[1]
    framed = np.pad(depths, [(0, 0), (reach, reach)], "constant", constant_values=border)

    def is_clear(step: int) -> Array:
        left, right = (framed[:, reach + shift :][:, :width] for shift in (-step, step))
        has_left_the_scene = (step > 1) & (depths + rise * (step - 1) >= 1)
        return has_left_the_scene | (np.maximum(left, right) < depths + rise * step)

    return functools.reduce(np.logical_and, map(is_clear, range(1, reach + 1)))


def _sources(gaps: Array, is_seen: Array) -> Array:
    """For each pixel of a row, the rightmost one that must have its colour."""
    lefts = np.arange(len(gaps)) - gaps // 2
    is_paired = is_seen & (lefts >= 0) & (lefts + gaps < len(gaps))
    lefts, rights = lefts[is_paired], (lefts + gaps)[is_paired]
    sources = np.arange(len(gaps))
    while (sources[lefts] != sources[rights]).any():
        np.maximum.at(sources, lefts, sources[rights])
        np.maximum.at(sources, rights, sources[lefts])
    return sources
