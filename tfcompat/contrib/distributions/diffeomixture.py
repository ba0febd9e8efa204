"""A distribution of vectors that blends two affine maps by a random weight."""

from __future__ import annotations

from typing import Iterable, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.affine_vectors import is_diagonal, vectors_shape
from tfcompat.contrib.distributions.base import (
    Distribution,
    checked_noise,
    checked_that,
    settings,
    tensors,
    util,
)
from tfcompat.contrib.distributions.mixtures import choose
from tfcompat.contrib.distributions.poisson_lognormal import Scheme, quantile_grid
from tfcompat.contrib.distributions.vector_bijectors import AffineLinearOperator
from tfcompat.types import Shape, Tensor, TensorLike

_ONLY_TWO = "A diffeomixture has exactly two components, and so one mixing parameter."


def quadrature_scheme_softmaxnormal_quantiles(
    normal_loc: TensorLike,
    normal_scale: TensorLike,
    quadrature_size: int,
    validate_args: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """A grid of the shares of two components, on its last axis but one, and its weights."""
    with tf.name_scope(name, "softmax_normal_grid_and_probs"):
        loc, scale = tensors(normal_loc, normal_scale)
        if tf.dimension_value(scale.shape.with_rank_at_least(1)[-1]) not in (1, None):
            raise NotImplementedError(_ONLY_TWO)
        scale = checked_that(
            scale, validate_args, lambda s: tf.equal(tf.shape(s)[-1], 1), _ONLY_TWO
        )
        return quantile_grid(
            lambda z: tf.sigmoid(tf.concat([z, -z], -2)), loc, scale, quadrature_size
        )


def _blend(shares: Tensor, ends: Sequence[AffineLinearOperator]) -> AffineLinearOperator:
    pairs = [(shares[..., at, None], end) for at, end in enumerate(ends)]
    shifts = [share * end.shift for share, end in pairs if end.shift is not None]
    if all(is_diagonal(end.scale) for end in ends):
        diagonal = sum(share * end.scale.diag_part() for share, end in pairs)
        scale = tf.linalg.LinearOperatorDiag(diagonal, is_non_singular=True)
    else:
        dense = sum(share[..., None] * end.scale.to_dense() for share, end in pairs)
        scale = tf.linalg.LinearOperatorLowerTriangular(dense, is_non_singular=True)
    return AffineLinearOperator(sum(shifts) if shifts else None, scale)


def _check_ends(scales: Sequence[tf.linalg.LinearOperator], locs: int, validate: bool) -> None:
    if len(scales) < 2 or locs != len(scales):
        raise ValueError("Give a `scale` for each of two components, and as many of `loc` or none.")
    if validate and not all(each.is_positive_definite for each in scales):
        raise ValueError("Each scale must be marked `is_positive_definite`.")
    if len({each.dtype.base_dtype for each in scales}) > 1:
        raise TypeError("The scales must have one dtype.")
    if len(scales) > 2:
        raise NotImplementedError(_ONLY_TWO)
    for each in scales:
        if not (is_diagonal(each) or isinstance(each, tf.linalg.LinearOperatorLowerTriangular)):
            raise NotImplementedError(f"A {type(each).__name__} is not diagonal or triangular.")


class VectorDiffeomixture(Distribution):
    """`loc + scale @ z`, where `loc` and `scale` lie at a random point between two ends."""

    distribution, mixture_distribution = field("distribution"), field("chooser")
    grid, endpoint_affine, interpolated_affine = field("grid"), field("ends"), field("blends")

    def __init__(
        self,
        mix_loc: TensorLike,
        temperature: TensorLike,
        distribution: Distribution,
        loc: Sequence[TensorLike | None] | None = None,
        scale: Sequence[tf.linalg.LinearOperator] | None = None,
        quadrature_size: int = 8,
        quadrature_fn: Scheme = quadrature_scheme_softmaxnormal_quantiles,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "VectorDiffeomixture",
    ) -> None:
        given = arguments(locals())
        scale = scale or []
        loc = [None] * len(scale) if loc is None else loc
        _check_ends(scale, len(loc), validate_args)
        dtype = scale[0].dtype.base_dtype
        mix_loc, temperature = (tf.convert_to_tensor(v, dtype) for v in (mix_loc, temperature))
        grid, weights = quadrature_fn(
            mix_loc / temperature, 1 / temperature, quadrature_size, validate_args
        )
        size = tf.dimension_value(grid.shape[-1])
        if size is None:
            raise ValueError("The graph must know how many points the grid has.")
        self._distribution = distribution
        self._grid = checked_noise(grid, distribution, validate_args)
        self._chooser = tf.distributions.Categorical(
            tf.log(weights), validate_args=validate_args, allow_nan_stats=allow_nan_stats
        )
        self._ends = [AffineLinearOperator(a, b, validate_args) for a, b in zip(loc, scale)]
        self._blends = [_blend(self._grid[..., at], self._ends) for at in range(size)]
        self._known_shape, shape = vectors_shape(self._blends[0].shift, self._blends[0].scale)
        self._shape = tf.convert_to_tensor(shape, tf.int32)
        kind, parents = tf.distributions.FULLY_REPARAMETERIZED, distribution._graph_parents
        super().__init__(dtype, kind, graph_parents=[self._grid, *parents], **settings(given))

    def _batch_shape(self) -> Shape:
        return self._known_shape[:-1]

    def _batch_shape_tensor(self) -> Tensor:
        return self._shape[:-1]

    def _event_shape(self) -> Shape:
        return self._known_shape[-1:]

    def _event_shape_tensor(self) -> Tensor:
        return self._shape[-1:]

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        noise = self.distribution.sample(tf.concat([[n], self._shape], 0), seed)
        first, second = (end.forward(noise) for end in self._ends)
        own = util.gen_new_seed(seed, "vector_diffeomixture")
        chosen = choose(self._chooser, n, self.batch_shape_tensor(), own)
        is_chosen = tf.one_hot(chosen, len(self._blends), dtype=self.dtype)
        share = tf.reduce_sum(is_chosen * self.grid[..., 0, :], -1, keepdims=True)
        return second + share * (first - second)

    def _log_prob(self, x: Tensor) -> Tensor:
        each = [
            tf.reduce_sum(self.distribution.log_prob(blend.inverse(x)), -1)
            - blend.scale.log_abs_determinant()
            for blend in self._blends
        ]
        return tf.reduce_logsumexp(self._chooser.logits + tf.stack(each, -1), -1)

    def _average(self, values: Iterable[Tensor], rank: int) -> Tensor:
        axes = (..., *[None] * rank, slice(None))
        weights = self._chooser.probs[axes]
        return tf.reduce_sum(weights * tf.stack(list(values), -1), -1)

    def _means(self) -> list[Tensor]:
        center = tf.fill(self._shape, self.distribution.mean())
        return [blend.forward(center) for blend in self._blends]

    def _mean(self) -> Tensor:
        return self._average(self._means(), rank=1)

    def _spreads(self) -> Iterable[tuple[tf.linalg.LinearOperator, Tensor]]:
        """For each point of the grid, its scale and the offset of its mean."""
        mean = self._mean()
        return [(blend.scale, own - mean) for blend, own in zip(self._blends, self._means())]

    def _variance(self) -> Tensor:
        noise, each = self.distribution.variance(), []
        for scale, offset in self._spreads():
            rows = scale.diag_part()[..., None] if is_diagonal(scale) else scale.to_dense()
            each.append(noise * tf.reduce_sum(tf.square(rows), -1) + tf.square(offset))
        return self._average(each, rank=1)

    def _covariance(self) -> Tensor:
        noise, each = self.distribution.variance(), []
        for scale, offset in self._spreads():
            within = tf.matmul(scale.to_dense(), scale.to_dense(), transpose_b=True)
            each.append(noise * within + offset[..., None] * offset[..., None, :])
        return self._average(each, rank=2)
