"""Which error each distribution and bijector raises for parameters and values that are invalid."""
import tensorflow as tf

tfd = tf.contrib.distributions
tfb = tfd.bijectors


def fed(value):
    return tf.placeholder_with_default(value, None)


def normal():
    return tfd.Normal(tf.zeros([4]), 1.0)


def diagonal():
    return tf.linalg.LinearOperatorDiag([1.0, 2.0])


CALLS = """
tfd.Kumaraswamy(1.0, 2.0, True).prob(fed(1.5))
tfd.Kumaraswamy(fed(-1.0), 2.0, True).mean()
tfd.Kumaraswamy(0.5, 2.0, allow_nan_stats=False).mode()
tfd.Geometric(probs=1.0, validate_args=True).entropy()
tfd.Geometric(probs=0.0, validate_args=True).prob(1.0)
tfd.Binomial(2.0, probs=0.5, validate_args=True).cdf(3.0)
tfd.QuantizedDistribution(normal(), 1.0, 1.0, True).sample()
tfd.QuantizedDistribution(normal(), fed(0.5), None, True).sample()
tfd.VectorDeterministic([1.0, 2.0], validate_args=True).prob(fed([1.0]))
tfd.VectorDeterministic(1.0, validate_args=True)
tfd.VectorLaplaceDiag([0.0, 0.0], [1.0, 0.0], validate_args=True).sample()
tfd.WishartFull(1.0, [[1.0, 0.0], [0.0, 1.0]])
tfd.WishartFull(fed(1.0), [[1.0, 0.0], [0.0, 1.0]], validate_args=True).mean()
tfd.WishartFull(3.0, [[1.0, 2.0], [2.0, 1.0]]).mean()
tfd.WishartFull(3.0, [[1.0, 0.0], [0.0, 1.0]]).prob([[1.0, 2.0], [2.0, 1.0]])
tfd.WishartCholesky(3.0, [[1.0, 0.0], [0.0, -1.0]], validate_args=True).mean()
tfd.WishartCholesky(3, [[1, 0], [0, 1]])
tfd.MultivariateNormalFullCovariance([0.0, 0.0], [[1.0, 2.0], [2.0, 1.0]]).sample()
tfd.BatchReshape(normal(), [3])
tfd.BatchReshape(normal(), [[4]])
tfd.BatchReshape(normal(), fed([3]), True).sample()
tfd.BatchReshape(normal(), fed([-2, -2]), True).sample()
tfd.BatchReshape(normal(), [2, 2]).prob([1.0, 2.0])
tfd.BatchReshape(normal(), [2, 2]).prob([[1.0, 2.0, 3.0, 4.0]])
tfd.BatchReshape(normal(), fed([2, 2]), True).prob(fed([1.0, 2.0, 3.0, 4.0]))
tfd.BatchReshape(normal(), fed([2, 2]), True).prob(fed([[1.0, 2.0, 3.0, 4.0]]))
tfd.TransformedDistribution(normal(), batch_shape=fed([2]), validate_args=True).sample()
tfd.SinhArcsinh(0.0, 1.0, distribution=normal())
tfd.VectorDiffeomixture([0.0], [1.0], tfd.Normal(0.0, 1.0), None, [diagonal()])
tfd.VectorDiffeomixture([0.0], [1.0], tfd.Normal(0.0, 1.0), None, [diagonal()] * 3)
tfd.Autoregressive(normal, num_steps=0)
tfd.normal_conjugates_known_scale_posterior(tfd.Laplace(0.0, 1.0), 1.0, tf.constant(1.0), 1)
tfd.auto_correlation([1, 2, 3])
tfd.moving_mean_variance([1, 2], 0.5)
tfb.Reshape([1.0])
tfb.Reshape([6], [2, 3]).forward(tf.zeros([3, 2]))
tfb.Reshape([6], fed([2, -1]), True).forward(tf.zeros([3, 2]))
tfb.Reshape(fed([-1, -1]), [6], True).forward(tf.zeros([6]))
tfb.Reshape(fed([3, -2]), [6], True).forward(tf.zeros([6]))
tfb.Ordered(True).forward([2.0, 1.0])
tfb.MatrixInverseTriL(True).forward([[1.0, 1.0], [0.0, 1.0]])
tfb.MatrixInverseTriL().forward([[1.0, 0.0], [1.0, 0.0]])
tfb.CholeskyOuterProduct().inverse([[1.0, 2.0], [2.0, 1.0]])
tfb.CholeskyOuterProduct(True).forward(fed([[1.0, 2.0]]))
tfb.FillTriangular().forward_event_shape(tf.TensorShape([4]))
tfb.FillTriangular().inverse_event_shape(tf.TensorShape([2, 3]))
tfb.FillTriangular(validate_args=True).forward_event_shape_tensor(fed([4]))
tfb.FillTriangular(validate_args=True).inverse_event_shape_tensor(fed([2, 3]))
tfb.BatchNormalization(tf.layers.BatchNormalization(renorm=True))
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default(), tf.Session() as sess:
        try:
            outcome = sess.run(eval(call))
        except (ValueError, TypeError, NotImplementedError, tf.errors.OpError) as error:
            outcome = type(error).__name__
    print(call, outcome)
