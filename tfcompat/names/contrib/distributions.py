"""The rows of `tf.contrib.distributions`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.distributions", "tfcompat.contrib.distributions", {
        "affine_vectors": "VectorExponentialDiag VectorLaplaceDiag",
        "autoregressive": "Autoregressive",
        "categories": """
            ExpRelaxedOneHotCategorical OneHotCategorical RelaxedBernoulli RelaxedOneHotCategorical
        """,
        "conjugates":
            "normal_conjugates_known_scale_posterior normal_conjugates_known_scale_predictive",
        "continuous": """
            Cauchy Chi2 Chi2WithAbsDf HalfNormal InverseGamma
            InverseGammaWithSoftplusConcentrationRate Logistic
        """,
        "counts": "Binomial Geometric NegativeBinomial Poisson QuantizedDistribution",
        "deterministic": "Deterministic VectorDeterministic",
        "diffeomixture": "VectorDiffeomixture quadrature_scheme_softmaxnormal_quantiles",
        "mixtures": "Independent Mixture MixtureSameFamily",
        "moving": "assign_log_moving_mean_exp assign_moving_mean_variance moving_mean_variance",
        "normals": """
            MultivariateNormalDiag MultivariateNormalDiagPlusLowRank MultivariateNormalTriL
            MultivariateNormalDiagWithSoftplusScale MultivariateNormalFullCovariance
        """,
        "poisson_lognormal": """
            PoissonLogNormalQuadratureCompound quadrature_scheme_lognormal_gauss_hermite
            quadrature_scheme_lognormal_quantiles
        """,
        "reshaping": "BatchReshape",
        "statistics": "SeedStream auto_correlation percentile",
        "transformed": "ConditionalDistribution ConditionalTransformedDistribution",
        "warped": "Kumaraswamy SinhArcsinh VectorSinhArcsinhDiag",
        "wishart": "WishartCholesky WishartFull",
    }),
    **from_files("contrib.distributions.bijectors", "tfcompat.contrib.distributions", {
        "batch_normalization": "BatchNormalization",
        "composed_bijectors": "Chain ConditionalBijector Inline Invert",
        "flows": """
            MaskedAutoregressiveFlow RealNVP masked_autoregressive_default_template masked_dense
            real_nvp_default_template
        """,
        "matrix_bijectors":
            "CholeskyOuterProduct FillTriangular MatrixInverseTriL ScaleTriL TransformDiagonal",
        "reshaping": "Reshape",
        "scalar_bijectors": """
            AbsoluteValue AffineScalar Exp Gumbel Kumaraswamy PowerTransform Sigmoid SinhArcsinh
            Softplus Softsign Square
        """,
        "vector_bijectors": "Affine AffineLinearOperator Ordered Permute SoftmaxCentered",
    }),
    **from_module(
        "python.ops.distributions.transformed_distribution",
        "tfcompat.contrib.distributions.transformed",
        "TransformedDistribution",
    ),
    **from_module(
        "contrib.distributions.python.ops.mvn_linear_operator",
        "tfcompat.contrib.distributions.normals",
        "MultivariateNormalLinearOperator",
    ),
    **from_module(
        "contrib.distributions.python.ops.bijectors.weibull",
        "tfcompat.contrib.distributions.scalar_bijectors",
        "Weibull",
    ),
}

ADVICE = {
    "contrib.distributions": "The nearest replacement is the tensorflow-probability package.",
    "contrib.distributions.quadrature_scheme_softmaxnormal_gauss_hermite":
        "It failed on 1.13.1 too. Use quadrature_scheme_softmaxnormal_quantiles.",
}
