"""Normal distributions of vectors."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.contrib.attributes import arguments
from tfcompat.contrib.distributions.affine_vectors import AffineVector, is_diagonal, scale_for
from tfcompat.contrib.distributions.base import (
    checked,
    cholesky,
    divergence_within,
    records_arguments,
    standard_normal,
    tensors,
)
from tfcompat.types import Distribution, Tensor, TensorLike


class MultivariateNormalLinearOperator(AffineVector):
    """`loc + scale @ z` for a standard normal vector `z`."""

    def __init__(
        self,
        loc: TensorLike | None = None,
        scale: tf.linalg.LinearOperator | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalLinearOperator",
    ) -> None:
        given = arguments(locals())
        if scale is None:
            raise ValueError("`scale` must be a LinearOperator.")
        super().__init__(given, standard_normal(scale.dtype, allow_nan_stats), scale)


class MultivariateNormalDiag(MultivariateNormalLinearOperator):
    """Independent normal numbers, whose deviations are `scale_diag` plus the multiplier."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike | None = None,
        scale_diag: TensorLike | None = None,
        scale_identity_multiplier: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiag",
    ) -> None:
        scale = scale_for(loc, validate_args, diag=scale_diag, multiplier=scale_identity_multiplier)
        super().__init__(loc, scale, validate_args, allow_nan_stats, name)


class MultivariateNormalDiagWithSoftplusScale(MultivariateNormalDiag):
    """Its deviations are the softplus of `scale_diag`."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike,
        scale_diag: TensorLike,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiagWithSoftplusScale",
    ) -> None:
        super().__init__(
            loc, tf.nn.softplus(scale_diag), None, validate_args, allow_nan_stats, name
        )


class MultivariateNormalDiagPlusLowRank(MultivariateNormalLinearOperator):
    """Its scale is a diagonal plus `factor @ diag(scale_perturb_diag) @ factor.T`."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike | None = None,
        scale_diag: TensorLike | None = None,
        scale_identity_multiplier: TensorLike | None = None,
        scale_perturb_factor: TensorLike | None = None,
        scale_perturb_diag: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalDiagPlusLowRank",
    ) -> None:
        scale = scale_for(
            loc,
            validate_args,
            diag=scale_diag,
            multiplier=scale_identity_multiplier,
            factor=scale_perturb_factor,
            factor_diag=scale_perturb_diag,
        )
        super().__init__(loc, scale, validate_args, allow_nan_stats, name)


class MultivariateNormalTriL(MultivariateNormalLinearOperator):
    """Its scale is the lower triangle of `scale_tril`, a Cholesky factor of its covariance."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike | None = None,
        scale_tril: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalTriL",
    ) -> None:
        scale = scale_for(loc, validate_args, tril=scale_tril)
        super().__init__(loc, scale, validate_args, allow_nan_stats, name)


class MultivariateNormalFullCovariance(MultivariateNormalTriL):
    """A normal distribution of vectors, given by its mean and its covariance."""

    @records_arguments
    def __init__(
        self,
        loc: TensorLike | None = None,
        covariance_matrix: TensorLike | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MultivariateNormalFullCovariance",
    ) -> None:
        loc, matrix = tensors(loc, covariance_matrix)
        if matrix is not None:
            matrix = checked(
                matrix, validate_args, lambda m: tf.assert_near(m, tf.matrix_transpose(m))
            )
            matrix = cholesky(matrix)
        super().__init__(loc, matrix, validate_args, allow_nan_stats, name)


@divergence_within(MultivariateNormalLinearOperator)
def _divergence(a: Distribution, b: Distribution, name: str | None = None) -> Tensor:
    with tf.name_scope(name, "kl_mvn"):
        if is_diagonal(a.scale) and is_diagonal(b.scale):
            spread = tf.reduce_sum(tf.square(a.stddev() / b.stddev()), -1)
        else:
            spread = tf.reduce_sum(tf.square(b.scale.solve(a.scale.to_dense())), [-2, -1])
        distance = tf.reduce_sum(tf.square(b.scale.solvevec(b.mean() - a.mean())), -1)
        length = tf.cast(a.event_shape_tensor()[0], a.dtype)
        volume = b.scale.log_abs_determinant() - a.scale.log_abs_determinant()
        return volume + 0.5 * (spread + distance - length)
