"""Every function and class of tf.layers and tf.nn.rnn_cell: names, collections, values, gradients."""
import numpy as np
import tensorflow as tf
from tensorflow.python.util import nest

L, R = tf.layers, tf.nn.rnn_cell


def digest(values):
    values = np.asarray(values, np.float64)
    return "%s %.4f" % (list(values.shape), (values.ravel() * np.cos(np.arange(values.size))).sum())


def show(build, shape):
    with tf.Graph().as_default(), tf.Session() as sess:
        rng = np.random.RandomState(0)
        x = tf.constant(rng.randn(*shape), tf.float32)
        outputs = nest.flatten(build(x))
        variables = tf.global_variables()
        slopes = tf.gradients([tf.square(y) for y in outputs], [x] + tf.trainable_variables())
        for variable in variables:
            low = 0.1 if "variance" in variable.name or "renorm" in variable.name else -0.7
            variable.load(rng.uniform(low, 0.7, variable.shape.as_list()), sess)
        print(outputs[0].name.split("/")[0], outputs[0].shape.as_list(), [v.name for v in variables])
        print("   ", *map(digest, sess.run(outputs + [g for g in slopes if g is not None] + tf.losses.get_regularization_losses())))
        updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS)
        if updates:
            sess.run(updates)
            print("   ", len(updates), *map(digest, sess.run(variables)))


def twice(x):
    with tf.variable_scope("net", reuse=tf.AUTO_REUSE, regularizer=tf.nn.l2_loss, use_resource=True):
        return [L.dense(x, 2, name="shared"), L.dense(x, 2, name="shared"), L.dense(x, 1), L.dense(x, 1)]


def partitioned(x):
    with tf.variable_scope("parts", partitioner=tf.fixed_size_partitioner(2)):
        return L.dense(x, 2)


def keras_style(x):
    with L.experimental.keras_style_scope():
        return L.Dense(2, name="kept")(x)


class Offset(L.Layer):
    def build(self, shape):
        self.input_spec = L.InputSpec(axes={-1: shape[-1].value})
        self.offset = self.add_variable("offset", [shape[-1]], regularizer=tf.nn.l2_loss)
        self.other = tf.get_variable("other", [])

    def call(self, x):
        if x.shape.ndims > 1:
            x = x * tf.get_variable("late", [])
        return x + self.offset + self.other


ROW, LINE, IMAGE, CUBE = (3, 2), (2, 4, 2), (2, 4, 4, 2), (1, 3, 3, 3, 2)
for build, shape in [
    (lambda x: L.dense(x, 2, tf.tanh, activity_regularizer=tf.nn.l2_loss, kernel_regularizer=tf.nn.l2_loss), LINE),
    (twice, ROW), (partitioned, ROW), (keras_style, ROW), (lambda x: Offset().apply(x, scope="given"), ROW),
    (lambda x: [L.conv1d(x, 2, 2, padding="same", dilation_rate=2), L.Conv1D(1, 2)(x), L.conv1d(x, 1, 2, padding="causal")], LINE),
    (lambda x: [L.conv2d(x, 2, 3, 2, "SAME"), L.Conv2D(1, 2, use_bias=False).apply(x)], IMAGE),
    (lambda x: [L.conv3d(x, 1, 2), L.Conv3D(1, 2)(x), L.conv3d_transpose(x, 1, 2), L.Conv3DTranspose(1, 2)(x)], CUBE),
    (lambda x: [L.conv2d_transpose(x, 1, 3, 2, "same"), L.Conv2DTranspose(1, 2)(x)], IMAGE),
    (lambda x: [L.separable_conv1d(x, 2, 2), L.SeparableConv1D(1, 2)(x)], LINE),
    (lambda x: [L.separable_conv2d(x, 2, 2, depth_multiplier=2), L.SeparableConv2D(1, 2)(x)], IMAGE),
    (lambda x: [L.average_pooling1d(x, 2, 1), L.AveragePooling1D(3, 2, "same")(x), L.max_pooling1d(x, 2, 2), L.MaxPooling1D(2, 1)(x)], LINE),
    (lambda x: [L.average_pooling2d(x, 2, 1), L.AveragePooling2D(3, 2, "same")(x), L.max_pooling2d(x, 2, 2), L.MaxPooling2D(2, 1)(x)], IMAGE),
    (lambda x: [L.average_pooling3d(x, 2, 1), L.AveragePooling3D(2, 2)(x), L.max_pooling3d(x, 2, 2), L.MaxPooling3D(2, 1)(x)], CUBE),
    (lambda x: [L.flatten(x), L.Flatten()(x), L.dropout(x), L.Dropout(0.5, seed=1)(x, training=True),
                L.dropout(x, 0.3, [2, 1, 2], 2, tf.constant(True))], LINE),
    (lambda x: L.batch_normalization(x, training=True, momentum=0.5), IMAGE),
    (lambda x: L.batch_normalization(x, training=True, momentum=0.5, fused=False), IMAGE),
    (lambda x: L.batch_normalization(x, training=True, momentum=0.5), CUBE),
    (lambda x: L.batch_normalization(x, training=True, momentum=0.5), LINE),
    (lambda x: L.batch_normalization(x, training=tf.placeholder_with_default(True, []), momentum=0.5), IMAGE),
    (lambda x: L.batch_normalization(x, training=tf.placeholder_with_default(False, []), momentum=0.5), ROW),
    (lambda x: L.batch_normalization(x, training=True, trainable=False, momentum=0.5), IMAGE),
    (lambda x: L.batch_normalization(x, training=True, epsilon=0.1, scale=False), IMAGE),
    (lambda x: L.batch_normalization(x, training=True, virtual_batch_size=1), LINE),
    (lambda x: L.batch_normalization(x, training=True, renorm=True, momentum=0.5, renorm_momentum=0.8), ROW),
    (lambda x: L.batch_normalization(x, training=False, renorm=True, renorm_clipping={"rmax": 2.0}), ROW),
    (lambda x: L.BatchNormalization(axis=1, center=False)(x), LINE),
]:
    show(build, shape)


class Sum(R.RNNCell):
    state_size = output_size = property(lambda self: 2)

    def call(self, x, state):
        with tf.variable_scope("inner"):
            new = L.dense(x, 2) + state * tf.get_variable("keep", [2])
        return new, new


class Called(R.RNNCell):
    state_size = output_size = property(lambda self: 2)

    def __init__(self):
        pass

    def __call__(self, x, state, scope=None):
        with tf.variable_scope(scope or type(self).__name__):
            new = x + state * tf.get_variable("keep", [2])
        return new, new


class Traced(R.GRUCell):
    def call(self, x, state):
        output, state = super(Traced, self).call(x, state)
        return output * self._gate_bias[0] * self._num_units, state


for make in [
    lambda: R.BasicRNNCell(2), lambda: R.BasicLSTMCell(2, 0.5), lambda: R.BasicLSTMCell(2, state_is_tuple=False),
    lambda: R.GRUCell(2, tf.nn.relu, name="mine"), lambda: R.LSTMCell(3, True, 0.3, num_proj=2, proj_clip=0.1),
    lambda: R.LSTMCell(2, num_unit_shards=2, activation="relu"), lambda: R.DeviceWrapper(R.GRUCell(2), "/cpu:0"),
    lambda: R.ResidualWrapper(R.GRUCell(2)), lambda: R.DropoutWrapper(R.LSTMCell(2), 1.0, 1.0, tf.constant(1.0)),
    lambda: R.DropoutWrapper(R.LSTMCell(2), 0.6, 0.7, 0.8, True, 2, tf.float32, seed=1),
    lambda: R.MultiRNNCell([R.DropoutWrapper(R.BasicLSTMCell(2)), R.ResidualWrapper(R.GRUCell(2))]),
    lambda: R.MultiRNNCell([R.GRUCell(2)] * 2), lambda: R.MultiRNNCell([R.GRUCell(2), R.BasicRNNCell(1)], False),
    Sum, Called, lambda: Traced(2), lambda: R.MultiRNNCell([R.DropoutWrapper(Sum()), R.DropoutWrapper(Called())]),
    lambda: tf.keras.layers.GRUCell(2),
]:
    show(lambda x: tf.nn.dynamic_rnn(make(), x, [4, 2], dtype=tf.float32), LINE)
    show(lambda x: tf.nn.static_rnn(make(), tf.unstack(x, axis=1), dtype=tf.float32, scope="fixed")[1], LINE)
calls = []
tf.get_variable("decayed", [1], regularizer=lambda v: calls.append(v) or tf.nn.l2_loss(v))
print(len(calls), [(loss.name, isinstance(loss, tf.Tensor)) for loss in tf.losses.get_regularization_losses()])
cell = R.DropoutWrapper(R.LSTMCell(2))
state = cell.zero_state(3, tf.float32)
print(isinstance(state, R.LSTMStateTuple), state.dtype.name, cell.state_size, cell.wrapped_cell is cell._cell,
      isinstance(cell, R.RNNCell), isinstance(cell, L.Layer), isinstance(L.Dense(1), tf.keras.layers.Layer))
L.experimental.set_keras_style()
L.Dense(1, name="outside")(tf.ones([1, 1]))
print([v.name for v in tf.global_variables()])
