"""Each bijector forwards and back, with its Jacobians, shapes and variables."""
import numpy as np
import tensorflow as tf

tfb = tf.contrib.distributions.bijectors
x = tf.constant([[0.2, 0.9, 0.5], [1.5, 0.1, 0.7]])
diag, tril, factor = [1.0, -2.0, 3.0], [[1.0, 5.0, 5.0], [0.5, 2.0, 5.0], [0.1, 0.2, -1.0]], [[1.0], [0.5], [0.0]]
bijectors = [
    tf.contrib.distributions.bijectors.Identity(),
    tf.contrib.distributions.bijectors.Exp(),
    tf.contrib.distributions.bijectors.PowerTransform(0.5),
    tf.contrib.distributions.bijectors.Sigmoid(),
    tf.contrib.distributions.bijectors.Softplus(0.5),
    tf.contrib.distributions.bijectors.Softsign(),
    tf.contrib.distributions.bijectors.Square(),
    tf.contrib.distributions.bijectors.Gumbel(0.5, 2.0),
    tf.contrib.distributions.bijectors.SinhArcsinh(0.5, 2.0),
    tf.contrib.distributions.bijectors.AffineScalar(1.0, diag),
    tf.contrib.distributions.bijectors.Affine(diag),
    tfb.Affine(diag, 2.0), tfb.Affine(None, 0.5, diag), tfb.Affine(diag, 0.5, diag, tril),
    tfb.Affine(scale_diag=[1.0, 2.0, 3.0], scale_perturb_factor=factor, scale_perturb_diag=[2.0]),
    tfb.Affine(scale_identity_multiplier=2.0, scale_perturb_factor=factor),
    tf.contrib.distributions.bijectors.AffineLinearOperator(diag, tf.linalg.LinearOperatorLowerTriangular(tril, is_non_singular=True)),
    tf.contrib.distributions.bijectors.Permute([2, 0, 1]),
    tf.contrib.distributions.bijectors.SoftmaxCentered(),
    tf.contrib.distributions.bijectors.FillTriangular(),
    tf.contrib.distributions.bijectors.Invert(tfb.Softplus()),
    tf.contrib.distributions.bijectors.Chain([tfb.Exp(), tfb.FillTriangular(), tfb.Affine(scale_diag=diag)]),
    tfb.Chain(),
    tf.contrib.distributions.bijectors.Inline(tf.tanh, tf.atanh, lambda y: -tf.log1p(-y * y), lambda x: tf.log1p(-tf.tanh(x) ** 2), forward_min_event_ndims=0),
    tf.contrib.distributions.bijectors.RealNVP(1, tf.contrib.distributions.bijectors.real_nvp_default_template([2], activation=tf.tanh)),
    tfb.RealNVP(2, tfb.real_nvp_default_template([], shift_only=True)),
    tf.contrib.distributions.bijectors.MaskedAutoregressiveFlow(
        tf.contrib.distributions.bijectors.masked_autoregressive_default_template([7], activation=tf.tanh, log_scale_max_clip=0.1)),
    tfb.MaskedAutoregressiveFlow(tfb.masked_autoregressive_default_template([3], True, name="shifts"), unroll_loop=True),
]


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 4) + 0).tolist()


found = []
for bijector in bijectors:
    # Copies, since a bijector remembers which tensor it made from which.
    y = bijector.forward(tf.identity(x))
    found.append([y, tf.reduce_max(tf.abs(bijector.inverse(tf.identity(y)) - x)) < 1e-3, tf.gradients(y * y, x)[0],
                  bijector.forward_log_det_jacobian(tf.identity(x), 1), bijector.inverse_log_det_jacobian(tf.identity(y), y.shape.ndims - 1),
                  bijector.forward_event_shape_tensor([3]), bijector.inverse_event_shape_tensor(tf.shape(y)[1:])])
masked = tf.contrib.distributions.bijectors.masked_dense(x, 6, 3, True, tf.ones_initializer(), name="masked")
both = tf.contrib.distributions.bijectors.AbsoluteValue().inverse(2.0)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    print(rounded(sess.run(masked)), rounded(sess.run(both)))
    rng = np.random.RandomState(0)
    for variable in tf.global_variables():
        mask = sess.run(variable) != 0 if "kernel" in variable.name else 1
        variable.load(rng.uniform(-1, 1, variable.shape.as_list()) * mask, sess)
        print(variable.name, variable.shape.as_list())
    for bijector, values in zip(bijectors, sess.run(found)):
        print(bijector.name, bijector.is_constant_jacobian, bijector.forward_min_event_ndims, bijector.inverse_min_event_ndims,
              bijector.forward_event_shape(tf.TensorShape([3])).as_list(), isinstance(bijector, tf.contrib.distributions.bijectors.Bijector))
        print(" ", *map(rounded, values))
