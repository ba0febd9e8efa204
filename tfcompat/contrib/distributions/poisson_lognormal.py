"""Counts whose rate is log-normal, approximated by a mixture over a grid of rates."""

from __future__ import annotations

import math
from typing import Callable, Tuple

import numpy as np

from tfcompat.backend import tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.distributions.base import records_arguments, standard_normal, tensors, util
from tfcompat.contrib.distributions.counts import Poisson
from tfcompat.contrib.distributions.mixtures import MixtureSameFamily, choose
from tfcompat.types import Tensor, TensorFn, TensorLike

# From a location, a scale, a size and `validate_args` to the points of a grid and their weights.
Scheme = Callable[[Tensor, Tensor, int, bool], Tuple[Tensor, Tensor]]


def quantile_grid(curve: TensorFn, loc: Tensor, scale: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """Equally weighted points, halfway between the quantiles of `curve` of a normal number."""
    levels = tf.constant(np.arange(1, size + 2) / (size + 2), loc.dtype)
    standard = standard_normal(loc.dtype, True).quantile(levels)
    edges = curve(loc[..., None] + scale[..., None] * standard)
    return (edges[..., :-1] + edges[..., 1:]) / 2, tf.constant(1 / size, loc.dtype, [size])


def quadrature_scheme_lognormal_quantiles(
    loc: TensorLike,
    scale: TensorLike,
    quadrature_size: int,
    validate_args: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """A grid between the quantiles of a log-normal distribution, and its weights."""
    with tf.name_scope(name, "quadrature_scheme_lognormal_quantiles"):
        loc, scale = tensors(loc, scale)
        return quantile_grid(tf.exp, loc, scale, quadrature_size)


def quadrature_scheme_lognormal_gauss_hermite(
    loc: TensorLike,
    scale: TensorLike,
    quadrature_size: int,
    validate_args: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The Gauss-Hermite points of a normal distribution, and their weights."""
    with tf.name_scope(name, "quadrature_scheme_lognormal_gauss_hermite"):
        loc, scale = tensors(loc, scale)
        points, weights = np.polynomial.hermite.hermgauss(quadrature_size)
        grid = loc[..., None] + scale[..., None] * (math.sqrt(2) * points)
        return grid, tf.constant(weights / weights.sum(), loc.dtype)


class PoissonLogNormalQuadratureCompound(MixtureSameFamily):
    """A mixture of Poisson distributions, whose log rates and weights `quadrature_fn` gives."""

    loc, scale, quadrature_size = field("loc"), field("scale"), field("quadrature_size")
    distribution = field("distribution")

    @records_arguments
    def __init__(
        self,
        loc: TensorLike,
        scale: TensorLike,
        quadrature_size: int = 8,
        quadrature_fn: Scheme = quadrature_scheme_lognormal_quantiles,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "PoissonLogNormalQuadratureCompound",
    ) -> None:
        self._loc, self._scale = tensors(loc, scale)
        self._quadrature_size = quadrature_size
        grid, weights = quadrature_fn(self.loc, self.scale, quadrature_size, validate_args)
        if grid.dtype.base_dtype != weights.dtype.base_dtype:
            raise TypeError(f"The grid is {grid.dtype.name}, but its weights {weights.dtype.name}.")
        flags = {"validate_args": validate_args, "allow_nan_stats": allow_nan_stats}
        chooser = tf.distributions.Categorical(tf.log(weights), **flags)
        counts = Poisson(None, grid + tf.zeros_like(weights), validate_args, allow_nan_stats)
        super().__init__(chooser, counts, validate_args, allow_nan_stats, name)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        own = util.gen_new_seed(seed, "poisson_lognormal_quadrature_compound")
        chosen = choose(self.mixture_distribution, n, self.batch_shape_tensor(), own)
        rate = self._pick(chosen, self.distribution.rate)
        return tf.random_poisson(rate, [], self.dtype, seed)
