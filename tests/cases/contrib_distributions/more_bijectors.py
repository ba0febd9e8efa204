"""Bijectors of matrices, of shapes and of batch statistics."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.distributions.python.ops.bijectors.weibull import Weibull

tfd = tf.contrib.distributions
tfb = tfd.bijectors
vectors = tf.constant([[0.2, 0.5, 0.9], [0.1, 0.3, 0.7]])
matrices = tf.constant([[[1.0, 0.0], [0.5, 2.0]], [[2.0, 0.0], [-1.0, 1.5]]])
ROWS = [
    (tf.contrib.distributions.bijectors.Kumaraswamy(2.0, [0.5, 1.0, 3.0]), vectors),
    (Weibull(2.0, [0.5, 1.0, 3.0]), vectors),
    (tf.contrib.distributions.bijectors.Ordered(), vectors),
    (tf.contrib.distributions.bijectors.ScaleTriL(), vectors),
    (tfb.ScaleTriL(tfb.Exp(), None), vectors),
    (tf.contrib.distributions.bijectors.TransformDiagonal(tfb.Exp()), matrices),
    (tf.contrib.distributions.bijectors.CholeskyOuterProduct(True), matrices),
    (tf.contrib.distributions.bijectors.MatrixInverseTriL(True), matrices),
    (tf.contrib.distributions.bijectors.Reshape([1, -1], [3], True), vectors),
    (tfb.Reshape([-1], [2, 2]), matrices),
    (tf.contrib.distributions.bijectors.BatchNormalization(), matrices),
    (tfb.BatchNormalization(tf.layers.BatchNormalization(1, gamma_initializer=tf.constant_initializer(2), beta_initializer=tf.ones_initializer()), False), matrices),
]


def shown(values):
    return (np.round(np.asarray(values, np.float64), 5) + 0).tolist()


found = []
for bijector, x in ROWS:
    # Copies, since a bijector remembers which tensor it made from which.
    y = bijector.forward(tf.identity(x))
    found.append([y, bijector.inverse(tf.identity(y)), bijector.forward_log_det_jacobian(tf.identity(x), x.shape.ndims - 1),
                  bijector.inverse_log_det_jacobian(tf.identity(y), y.shape.ndims - 1), bijector.forward_event_shape_tensor(tf.shape(x)[1:])])
images = tfd.TransformedDistribution(tfd.MultivariateNormalDiag(tf.zeros([4])), tfb.Reshape([2, 2]))
# The last bijector sees a matrix where the first saw a vector.
chain = tfb.Chain([tfb.Exp(), tfb.Reshape([2, 2], [4]), tfb.Affine(scale_diag=[1.0, 2.0, 3.0, 4.0])])
others = [images.sample(2, seed=1), images.log_prob(matrices), chain.forward_log_det_jacobian(tf.reshape(matrices, [2, 4]), 1)]

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for (bijector, x), tensors, row in zip(ROWS, found, sess.run(found)):
        print(bijector.name, tensors[0].shape.as_list(), bijector.forward_event_shape(x.shape[1:]).as_list())
        for each in row:
            print(" ", shown(each))
    for each in sess.run(others):
        print(shown(each))
print([each.name for each in tf.global_variables()], len(tf.get_collection(tf.GraphKeys.UPDATE_OPS)))
