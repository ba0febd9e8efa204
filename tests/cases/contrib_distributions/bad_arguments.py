"""Bad calls of tf.contrib.distributions, and the class of the error that each raises."""
import tensorflow as tf
from tensorflow.contrib.distributions.python.ops.mvn_linear_operator import MultivariateNormalLinearOperator

ds, bs = tf.contrib.distributions, tf.contrib.distributions.bijectors


def normal(dtype=tf.float32, shape=()):
    return ds.Normal(tf.zeros(shape, dtype), tf.ones(shape, dtype))


def eye(**options):
    return tf.linalg.LinearOperatorIdentity(2, **options)


def diffeomixture(scale, **options):
    return ds.VectorDiffeomixture([0.0], [1.0], normal(), [None] * len(scale), scale, **options)


# Each line is both a call and its label.
CALLS = r"""
ds.VectorLaplaceDiag()
ds.MultivariateNormalDiag()
ds.Autoregressive(lambda x=None: normal(), num_steps=0)
ds.VectorDiffeomixture([0.0], [1.0], normal(tf.float64), [None, None], [eye(), eye()])
ds.VectorDiffeomixture([0.0], [1.0], ds.Poisson(1.0), [None, None], [eye(), eye()], validate_args=True)
ds.VectorDiffeomixture([0.0], [1.0], normal(shape=[2]), [None, None], [eye(), eye()])
ds.VectorDiffeomixture([0.0, 0.0], [1.0], normal(), [None] * 3, [eye()] * 3)
ds.quadrature_scheme_softmaxnormal_quantiles([0.0, 0.0], [1.0, 1.0], 3)
diffeomixture([eye()])
diffeomixture([eye(), tf.linalg.LinearOperatorDiag([1.0, 1.0])], validate_args=True)
diffeomixture([eye(), eye(dtype=tf.float64)])
diffeomixture([eye(), tf.linalg.LinearOperatorFullMatrix(tf.eye(2))])
bs.BatchNormalization(tf.layers.BatchNormalization(renorm=True))
bs.Invert(bs.AbsoluteValue())
bs.Chain([bs.Exp(), bs.AbsoluteValue()])
ds.normal_conjugates_known_scale_posterior(ds.Poisson(1.0), 1.0, tf.ones([]), 1)
ds.normal_conjugates_known_scale_posterior(normal(), 1.0, tf.ones([], tf.float64), 1)
ds.Cauchy(0.0, 1.0, allow_nan_stats=False).mean()
ds.Poisson()
ds.Poisson(1)
bs.RealNVP(1, bs.real_nvp_default_template([2])).forward(tf.placeholder(tf.float32, [1, None]))
bs.RealNVP(0, None)
bs.RealNVP(2, bs.real_nvp_default_template([2])).forward(tf.ones([1, 2]))
bs.real_nvp_default_template([2], False, tf.nn.relu, None, False)(tf.ones([1, 2]), 1)
bs.masked_autoregressive_default_template([2], False, tf.nn.relu, -5.0, 3.0, False, None, 1)(tf.ones([1, 2]))
bs.FillTriangular().forward_event_shape(tf.TensorShape([4]))
bs.FillTriangular().inverse_event_shape(tf.TensorShape([2, 3]))
ds.Independent(normal(shape=[2]), 2)
ds.kl_divergence(ds.Independent(normal(shape=[2]), 1), ds.Independent(normal(shape=[3]), 1))
ds.Mixture(normal(), [normal()])
ds.Mixture(ds.Categorical([0.0]), [])
ds.Mixture(ds.Categorical([0.0]), [1.0])
ds.Mixture(ds.Categorical([0.0, 0.0]), [normal(), normal(tf.float64)])
ds.Mixture(ds.Categorical([0.0, 0.0]), [normal()])
ds.Mixture(ds.Categorical([0.0]), [ds.Dirichlet(tf.placeholder(tf.float32))])
ds.MixtureSameFamily(normal(), normal(shape=[2]))
ds.MixtureSameFamily(ds.Categorical([0.0, 0.0]), normal(shape=[3]))
ds.MixtureSameFamily(ds.Categorical([0.0, 0.0]), normal(shape=[2])).covariance()
ds.moving_mean_variance(tf.constant(1), 0.9)
ds.assign_moving_mean_variance(tf.Variable(1), tf.Variable(1), 1, 1)
ds.PoissonLogNormalQuadratureCompound(0.0, 1.0, quadrature_fn=lambda *_: (tf.ones([2]), tf.ones([2], tf.float64)))
bs.Reshape([2.0])
bs.Reshape([[2]])
bs.Reshape([2], [1, 2]).forward(tf.ones([3, 3]))
ds.BatchReshape(normal(shape=[2]), [3])
ds.BatchReshape(normal(shape=[6]), [2, 3]).log_prob(tf.ones([1]))
bs.PowerTransform(-1.0)
ds.percentile([1.0], 50, interpolation="linear")
ds.auto_correlation([1, 2])
ds.TransformedDistribution(normal(), event_shape=[2]).cdf([0.0, 0.0])
ds.TransformedDistribution(normal(), bs.Exp()).entropy()
ds.TransformedDistribution(normal(shape=[2]), batch_shape=[3])
bs.AffineLinearOperator(scale=tf.eye(2))
bs.Affine(scale_perturb_diag=[1.0])
bs.Permute([0.0, 1.0])
bs.Permute([0, 0])
ds.WishartCholesky(2, [[1, 0], [0, 1]])
ds.WishartCholesky(1.0, tf.eye(2))
ds.WishartCholesky(2.0, tf.eye(2), cholesky_input_output_matrices=True).stddev()
MultivariateNormalLinearOperator()
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
