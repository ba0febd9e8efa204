"""Distributions of vectors and matrices, reshaped and compound ones, and their seeded samples."""
import numpy as np
import tensorflow as tf

tfd, operators = tf.contrib.distributions, tf.linalg
a, b = [1.5, 3.0], [[2.0], [0.5]]
points = [[0.25, 0.5], [0.75, 0.4]]
tril = np.array([[[1.0, 0.0], [0.5, 2.0]], [[2.0, 0.0], [-1.0, 1.5]]], np.float32)
full = np.matmul(tril, tril.transpose(0, 2, 1))
vectors = tfd.MultivariateNormalDiag(np.arange(8, dtype=np.float32).reshape(4, 2) / 8, points * 2)
ends = [operators.LinearOperatorScaledIdentity(2, 1.5, is_positive_definite=True), operators.LinearOperatorDiag(a, is_positive_definite=True)]
MOMENTS = "mean variance stddev "


def conditioned(x):
    return tfd.Independent(tfd.Normal(tf.cumsum(x, -1, exclusive=True), a), 1)


def mixture(**options):
    parts = [tfd.MultivariateNormalDiag(points, a), tfd.MultivariateNormalDiag(10 + tf.constant(points), a)]
    return tfd.Mixture(tfd.Categorical(points), parts, **options)


ROWS = [
    (tf.contrib.distributions.Kumaraswamy(a, b), points, MOMENTS + "mode entropy"),
    (tf.contrib.distributions.SinhArcsinh(a, b, 0.5, 1.5), points, ""),
    (tfd.SinhArcsinh(0.5, 2.0, tailweight=a, distribution=tfd.Laplace(0.0, 1.0)), points, ""),
    (tf.contrib.distributions.VectorSinhArcsinhDiag(points, a, 0.5, [0.5, -0.5], 0.75), points, ""),
    (tf.contrib.distributions.VectorExponentialDiag([-1.0, 0.0], points), points, MOMENTS + "mode covariance entropy"),
    (tf.contrib.distributions.VectorLaplaceDiag(points, scale_identity_multiplier=-2.0), points, "mean mode entropy"),
    (tfd.VectorLaplaceDiag(None, points), points, MOMENTS + "covariance"),
    (tf.contrib.distributions.VectorDeterministic(points, 0.2), [0.3, 0.6], MOMENTS + "mode entropy"),
    (tf.contrib.distributions.Chi2WithAbsDf([-2.5, 3.5]), points, MOMENTS),
    (tf.contrib.distributions.InverseGammaWithSoftplusConcentrationRate([3.0, 4.0], -0.5), points, MOMENTS),
    (tf.contrib.distributions.WishartFull(4.0, full), full[::-1], MOMENTS + "mode entropy scale mean_log_det log_normalization"),
    (tf.contrib.distributions.WishartCholesky(2.5, tril[0], True), tril, "mean variance mode entropy scale"),
    (tf.contrib.distributions.BatchReshape(vectors, [2, -1]), [points, points], MOMENTS + "mode covariance entropy"),
    (tf.contrib.distributions.PoissonLogNormalQuadratureCompound([-0.5, 0.0], 0.5), [[0.0], [3.0]], MOMENTS),
    (tfd.PoissonLogNormalQuadratureCompound(0.5, 0.5, 5, tf.contrib.distributions.quadrature_scheme_lognormal_gauss_hermite), [0.0, 3.0], MOMENTS),
    (tf.contrib.distributions.VectorDiffeomixture([[0.0], [1.0]], [0.5], tfd.Normal(0.5, 2.0), [None, a], ends, 4), points, "mean variance covariance"),
    (tfd.VectorDiffeomixture([0.5], [1.0], tfd.Normal(0.0, 1.0), [a, points[0]], [ends[1], operators.LinearOperatorLowerTriangular(tril[0], is_non_singular=True)], 3), points, "mean variance covariance"),
    (tf.contrib.distributions.Autoregressive(conditioned, tf.zeros([2])), points, ""),
    (mixture(), points, ""),
    (mixture(use_static_graph=True), points, ""),
]


def shown(values):
    return (np.round(np.asarray(values, np.float64), 5) + 0).tolist()


found = []
for distribution, x, statistics in ROWS:
    row = {name: getattr(distribution, name)() for name in statistics.split()}
    found.append(dict(row, prob=distribution.prob(x), sample=distribution.sample(2, seed=3), batch=distribution.batch_shape_tensor()))
prior, total = tfd.Normal(a, 2.0), tf.constant(5.0)
conjugates = [tf.contrib.distributions.normal_conjugates_known_scale_posterior(prior, 3.0, total, 4),
              tf.contrib.distributions.normal_conjugates_known_scale_predictive(prior, 3.0, total, 4)]
series = tf.constant([[1.0, 3.0, 2.0, 5.0, 4.0], [0.0, 1.0, 0.0, -1.0, 0.5]])
others = [
    *[[each.mean(), each.stddev()] for each in conjugates],
    *tf.contrib.distributions.quadrature_scheme_lognormal_quantiles(tf.constant(a), tf.constant(0.5), 3),
    *tf.contrib.distributions.quadrature_scheme_softmaxnormal_quantiles([0.5], [2.0], 3),
    tf.contrib.distributions.auto_correlation(series),
    tfd.auto_correlation(tf.transpose(series), 0, 2, center=False, normalize=False),
    tfd.auto_correlation(tf.placeholder_with_default(series, None), 1, tf.placeholder_with_default(9, [])),
    tf.imag(tfd.auto_correlation(tf.complex(series[0], series[1]))),
]
mean, variance, log_mean = tf.Variable(a), tf.Variable([1.0, 2.0]), tf.Variable(a)
updates = [*tf.contrib.distributions.moving_mean_variance(a, 0.75),
           *tf.contrib.distributions.assign_moving_mean_variance(mean, variance, points[0], 0.9),
           tf.contrib.distributions.assign_log_moving_mean_exp(log_mean, points[0], 0.9)]

with tf.Session() as sess:
    for (distribution, _, _), tensors, row in zip(ROWS, found, sess.run(found)):
        print(type(distribution).__name__, distribution.event_shape.as_list(), tensors["sample"].shape.as_list())
        for name in sorted(row):
            print(" ", name, shown(row[name]))
    for each in sess.run(others):
        print(shown(each))
    print([each.name for each in tf.global_variables()][3:])
    sess.run(tf.global_variables_initializer())
    for _ in range(2):
        print(shown(sess.run(updates)))
