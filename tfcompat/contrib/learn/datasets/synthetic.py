"""Points in the plane for toy classifiers, drawn with NumPy's global generator."""

from __future__ import annotations

from typing import Callable

import numpy as np

from tfcompat.contrib.learn.datasets.base import Dataset
from tfcompat.types import Array

_TURN = 2 * np.pi


def circles(
    n_samples: int = 100,
    noise: float | None = None,
    seed: int | None = None,
    factor: float = 0.8,
    n_classes: int = 2,
    *args: object,
    **kwargs: object,
) -> Dataset:
    """A circle for each class, each `factor` times the size of the one before."""
    if seed is not None:
        np.random.seed(seed)
    each, spare = divmod(n_samples, n_classes)
    angles = np.linspace(0, _TURN, each)
    rings = [factor**label * _on_circle(angles) for label in range(n_classes)]
    # The two coordinates of a spare point are drawn apart, so it need not lie on the circle.
    extra = [wave(np.random.rand(spare) * _TURN) for wave in (np.cos, np.sin)]
    return _shuffled(rings, np.column_stack(extra), noise)


def spirals(
    n_samples: int = 100,
    noise: float | None = None,
    seed: int | None = None,
    mode: str = "archimedes",
    n_loops: float = 2,
    *args: object,
    **kwargs: float,
) -> Dataset:
    """Two spirals, half a turn apart. A "bernoulli" one grows by the keyword `exp_scale`."""
    radii: dict[str, Callable[[Array], Array]] = {
        "archimedes": lambda angles: angles,
        "bernoulli": lambda angles: np.exp(kwargs.get("exp_scale", 0.1) * angles),
        "fermat": np.sqrt,
    }
    if mode not in radii:
        raise ValueError(f"`mode` must be one of {sorted(radii)}, not {mode!r}.")
    if seed is not None:
        np.random.seed(seed)

    def arm(angles: Array, offset: float) -> Array:
        points = radii[mode](angles)[:, np.newaxis] * _on_circle(angles + offset)
        return points / np.abs(points).max(axis=0, initial=0)

    each, spare = divmod(n_samples, 2)
    angles = np.linspace(0, n_loops * _TURN, each)
    extra = arm(np.random.rand(spare) * _TURN, 0)
    return _shuffled([arm(angles, 0), arm(angles, np.pi)], extra, noise)


def _on_circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _shuffled(classes: list[Array], spare: Array, noise: float | None) -> Dataset:
    """The spare points, which an even split leaves over, count as class 0."""
    points = np.concatenate([*classes, spare])
    counts = [len(each) for each in [*classes, spare]]
    labels = np.repeat([*range(len(classes)), 0], counts).astype(np.int32)
    order = np.random.permutation(len(points))
    if noise is not None:
        points += np.random.normal(scale=noise, size=points.shape)
    return Dataset(points[order], labels[order])
