"""contrib.layers: the variables, outputs and gradients of each layer."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.layers.python.layers import utils

layers, slim = tf.contrib.layers, tf.contrib.slim
built = []


def digest(array):
    """Its shape, and a sum in which every position counts differently."""
    array = np.asarray(array, np.float64)
    return list(array.shape), round(float(np.mean(array.ravel() * np.cos(np.arange(array.size)))), 5) + 0.0


def add(name, shape, build):
    rng = np.random.RandomState(len(built))
    inputs = tf.constant(rng.uniform(-1, 1, shape), tf.float32)
    before = len(tf.global_variables())
    with tf.variable_scope(name):
        outputs = build(inputs)
    variables = tf.global_variables()[before:]
    sources = [inputs] + [v for v in variables if v.trainable]
    loss = tf.reduce_sum(outputs * rng.uniform(-1, 1, outputs.shape.as_list()[-1]) + tf.square(outputs) / 4)
    gradients = [tf.convert_to_tensor(g) for g in tf.gradients(loss, sources) if g is not None]
    built.append((name, outputs, variables, gradients))


IMAGE, VOLUME, ROWS, IDS = [2, 5, 4, 4], [1, 3, 4, 3, 2], [3, 4], [[1, 3, 0], [2, 2, 0], [0, 0, 0]]
SPARSE_IDS = tf.SparseTensor([[0, 0], [0, 1], [2, 0]], tf.constant([1, 2, -1], tf.int64), [3, 2])
with_norm = dict(normalizer_fn=layers.batch_norm, normalizer_params={"scale": True, "decay": 0.5})
add("conv", IMAGE, lambda x: layers.conv2d(x, 3, 3, 2, weights_regularizer=layers.l2_regularizer(0.1)))
add("conv_norm", IMAGE, lambda x: layers.convolution2d(x, 2, [2, 3], padding="VALID", **with_norm))
add("dilated", IMAGE, lambda x: layers.convolution(x, 2, 2, rate=2, activation_fn=None))
add("conv1", [2, 5, 3], lambda x: layers.convolution1d(layers.conv1d(x, 2, 3), 2, 2))
add("conv3", VOLUME, lambda x: layers.convolution3d(layers.conv3d(x, 2, 2), 2, 1))
add("plane", IMAGE, lambda x: layers.convolution2d_in_plane(layers.conv2d_in_plane(x, 2), 3))
add("up2", IMAGE, lambda x: layers.convolution2d_transpose(layers.conv2d_transpose(x, 2, 3, 2), 1, 2, padding="VALID"))
add("up3", VOLUME, lambda x: layers.convolution3d_transpose(layers.conv3d_transpose(x, 2, 2, 2), 1, 1))
add("separable", IMAGE, lambda x: layers.separable_convolution2d(layers.separable_conv2d(x, 3, 2, 2), None, 2, 1, rate=2))
add("pool2", IMAGE, lambda x: layers.avg_pool2d(layers.max_pool2d(x, 2, 1), 2, padding="SAME"))
add("pool3", VOLUME, lambda x: layers.avg_pool3d(layers.max_pool3d(x, 2, 1), 2))
add("pool", IMAGE, lambda x: slim.pool(x, 2, "AVG", dilation_rate=2))
add("dense", [2, 3, 4], lambda x: layers.fully_connected(x, 2, variables_collections=["mine"], outputs_collections="ends"))
add("partials", ROWS, lambda x: layers.linear(layers.relu6(layers.relu(layers.elu(x, 3), 3), 3), 2))
add("legacy", ROWS, lambda x: layers.legacy_linear(layers.legacy_relu(layers.legacy_fully_connected(x, 3), 3), 2))
add("repeated", ROWS, lambda x: layers.stack(layers.repeat(x, 2, layers.fully_connected, 3), layers.fully_connected, [4, 2]))
add("bias", IMAGE, lambda x: layers.flatten(layers.bias_add(x)))
add("norm", IMAGE, lambda x: layers.batch_norm(x, decay=0.5))
add("norm_rows", ROWS, lambda x: layers.batch_norm(x, 0.5, scale=True, is_training=tf.constant(True)))
add("norm_unfused", IMAGE, lambda x: layers.batch_norm(x, 0.5, fused=False))
add("norm_frozen", IMAGE, lambda x: layers.batch_norm(x, is_training=False, scale=True))
add("norm_debiased", IMAGE, lambda x: layers.batch_norm(x, 0.5, zero_debias_moving_mean=True))
add("norm_weighted", ROWS, lambda x: layers.batch_norm(x, 0.5, batch_weights=tf.constant([1.0, 2.0, 0.5])))
add("norm_at_once", IMAGE, lambda x: layers.batch_norm(x, 0.5, updates_collections=None))
add("layer_norm", IMAGE, lambda x: layers.layer_norm(layers.layer_norm(x), False, True, tf.tanh, begin_norm_axis=-1, begin_params_axis=2))
add("instance_norm", IMAGE, layers.instance_norm)
add("group_norm", IMAGE, lambda x: layers.group_norm(x, 2))
penalty = lambda normalise: lambda x: tf.gradients(tf.exp(normalise(x)), x)[0]
add("layer_penalty", ROWS, penalty(layers.layer_norm))
add("instance_penalty", IMAGE, penalty(layers.instance_norm))
add("batch_penalty", ROWS, penalty(lambda x: layers.batch_norm(x, fused=False)))
add("moments_penalty", ROWS, penalty(lambda x: tf.add_n(tf.nn.moments(x, [1]))))
add("unit_norm", ROWS, lambda x: layers.unit_norm(x, 1))
add("gdn", IMAGE, lambda x: layers.GDN(inverse=True)(layers.gdn(x)))
add("dropout", ROWS, lambda x: layers.dropout(x, 0.5, is_training=False) * tf.reduce_max(layers.dropout(tf.ones([500]), 0.25)))
add("softmax", IMAGE, lambda x: layers.softmax(layers.maxout(x, 2)))
add("spatial", IMAGE, lambda x: layers.spatial_softmax(x, name="points"))
add("sequence", IMAGE, lambda x: layers.sequence_to_images(layers.images_to_sequence(x), 5))
add("scaled", ROWS, lambda x: tf.reshape(layers.scale_gradient(x, 3.0), ROWS))
add("one_hot", [4], lambda x: x * layers.one_hot_encoding(slim.bucketize(x, [-0.5, 0.0, 0.5]), 4, 2.0, -1.0))
add("embed", [], lambda x: layers.embed_sequence(IDS, 4, 2, scope="e") + layers.embed_sequence(IDS, unique=True, scope="e", reuse=True))
add("bow", [], lambda x: layers.bow_encoder(tf.constant(IDS, tf.int64), 4, 2) + layers.bow_encoder(IDS, 4, 2, sparse_lookup=False))
add("unique", ROWS, lambda x: layers.embedding_lookup_unique([x, 2 * x], IDS, "div"))
add("safe", ROWS, lambda x: layers.safe_embedding_lookup_sparse([x], SPARSE_IDS))
half = lambda x: layers.fully_connected(x, 2, tf.tanh, scope="half")
with tf.variable_scope(tf.get_variable_scope(), use_resource=True):
    add("recomputed", ROWS, lambda x: layers.recompute_grad(half)(x))
    add("reversible", ROWS, lambda x: tf.concat(layers.rev_block(x[:, :2], x[:, 2:], half, half), 1))
    add("rev_block", ROWS, lambda x: tf.concat(layers.RevBlock(half, half, 2).forward(x[:, :2], x[:, 2:]), 1))

sess = tf.InteractiveSession()
sess.run(tf.global_variables_initializer())
rng = np.random.RandomState(0)
for variable in tf.trainable_variables():
    variable.load(rng.uniform(0.2, 1, variable.shape.as_list()) * rng.choice([-1, 1, 1], variable.shape.as_list()))
results = sess.run([(outputs, gradients) for _, outputs, _, gradients in built])
sess.run(tf.get_collection(tf.GraphKeys.UPDATE_OPS))
for (name, outputs, variables, _), (value, gradients), values in zip(built, results, sess.run([each[2] for each in built])):
    print(name, outputs.shape.as_list(), digest(value), [digest(each)[1] for each in gradients])
    print("   ", [(v.op.name[len(name) + 1:], v.trainable) + digest(each) for v, each in zip(variables, values)])
print(len(slim.get_model_variables()), [v.op.name for v in tf.get_collection("mine")], list(utils.convert_collection_to_dict("ends")))
print([digest(each.eval()) for each in tf.losses.get_regularization_losses()], layers.dense_to_sparse([[1, 0], [0, 2]]).eval().values.tolist())

for initializer in (layers.xavier_initializer(), layers.xavier_initializer_conv2d(False), layers.variance_scaling_initializer(),
                    layers.variance_scaling_initializer(1.0, "FAN_OUT", True)):
    drawn = np.abs(initializer([3, 3, 100, 300]).eval())
    print("spread", np.round([drawn.mean() * 100, drawn.max() * 100]).tolist())
weights = tf.constant([1.0, -2.0])
penalties = [layers.l1_regularizer(0.1), layers.l1_l2_regularizer(0.2, 0.3)]
print(digest(layers.apply_regularization(layers.sum_regularizer(penalties), [weights]).eval()), layers.l2_regularizer(0.0)(weights))

tf.reset_default_graph()
weight = slim.model_variable("weights", initializer=[3.0, -4.0])
bias = slim.variable("biases", [], initializer=tf.ones_initializer())
activation = tf.nn.relu(weight + bias)
tf.add_to_collection(tf.GraphKeys.ACTIVATIONS, activation)
summaries = [layers.summarize_tensor(bias), layers.summarize_activation(activation), layers.summarize_activations(),
             layers.summarize_tensors([weight]), layers.summarize_collection("model_variables"), layers.summaries.summarize_variables(),
             layers.summaries.summarize_weights(), layers.summaries.summarize_biases(),
             slim.summaries.add_histogram_summary(weight), slim.summaries.add_histogram_summaries([weight], "p"),
             slim.summaries.add_scalar_summary(bias, "b"), slim.summaries.add_scalar_summaries([bias], "q"),
             slim.summaries.add_zero_fraction_summary(activation, "z"), slim.summaries.add_zero_fraction_summaries([activation]),
             slim.summaries.add_image_summary(tf.ones([1, 2, 2, 1]), "i"), slim.summaries.add_image_summaries([tf.ones([1, 2, 2, 1], name="j")])]
print([each.op.name for each in tf.contrib.framework.nest.flatten(summaries)])
