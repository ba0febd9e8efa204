"""`tfcompat.module`, against the same function run in a session."""

import functools
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import output, python
from tfcompat import versions
from tfcompat.backend import root as modern

RELEASE = versions.loaded_release()
pytestmark = pytest.mark.skipif(RELEASE < (2, 4), reason="needs TensorFlow 2.4")
ROWS = np.random.RandomState(0).randn(6, 4, 3).astype(np.float32)
RATE = 0.1


def signature():
    return [modern.TensorSpec([None, 4, 3])]


def layers(x, training=False):
    decay = tf.contrib.layers.l2_regularizer(0.1)
    x = tf.layers.dense(x, 5, kernel_regularizer=decay, activity_regularizer=decay)
    return tf.layers.dense(tf.layers.batch_normalization(x, training=training), 2, name="out")


def slim(x, is_training):
    library = tf.contrib.slim
    with library.arg_scope([library.batch_norm], is_training=is_training, decay=0.5):
        decay = library.l2_regularizer(0.1)
        return library.conv2d(
            x[..., None], 2, 3, normalizer_fn=library.batch_norm, weights_regularizer=decay
        )


def updated_in_place(x, training):
    return tf.contrib.layers.batch_norm(
        x, decay=0.5, is_training=training, updates_collections=None
    )


def recurrent(x, training):
    cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.LSTMCell(3), tf.contrib.rnn.GRUCell(2)])
    return tf.nn.dynamic_rnn(cell, x, tf.range(tf.shape(x)[0]) % 4 + 1, dtype=tf.float32)[0]


def by_hand(x, training):
    weights = tf.Variable(tf.random_normal([3]), name="weights")
    frozen = tf.get_variable("frozen", initializer=weights.initialized_value(), trainable=False)
    with tf.variable_scope("shared", reuse=tf.AUTO_REUSE):
        x = x * tf.get_variable("scale", [3]) + tf.get_variable("scale", [3])
    return tf.cond(tf.reduce_sum(x) > 0, lambda: x * weights, lambda: x - frozen * weights)


def partitioned(x, training):
    table = tf.get_variable("table", [8, 2], partitioner=tf.fixed_size_partitioner(2))
    return tf.nn.embedding_lookup(table, tf.argmax(x, -1))


def reversed_gradient(x, training):
    @tf.custom_gradient
    def flipped(value):
        return tf.identity(value), lambda gradient: -gradient * value

    return flipped(tf.layers.dense(x, 2))


def save(model_fn, path="old.ckpt"):
    with tfcompat.graph(), tf.Session() as sess:
        model_fn(tf.placeholder(tf.float32, [None, 4, 3]))
        sess.run(tf.global_variables_initializer())
        return tf.train.Saver().save(sess, str(Path(path).resolve()))


def in_a_session(model_fn, checkpoint, training, steps):
    """The last outputs, and the variables by name."""
    with tfcompat.graph(), tf.Session() as sess:
        x = tf.placeholder(tf.float32, [None, 4, 3])
        y = model_fn(x, training)
        tf.train.Saver().restore(sess, checkpoint)
        loss = tf.reduce_mean(tf.square(y - 1)) + tf.losses.get_regularization_loss()
        with tf.control_dependencies([y, *tf.get_collection(tf.GraphKeys.UPDATE_OPS)]):
            train = tf.train.GradientDescentOptimizer(RATE).minimize(loss)
        for _ in range(steps):
            sess.run(train, {x: ROWS})
        values = sess.run({each.name: each for each in tf.global_variables()})
        return sess.run(y, {x: ROWS}), values


def train_step(model):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(model(ROWS, training=True) - 1)) + sum(model.losses)
    for variable, gradient in zip(
        model.trainable_variables, tape.gradient(loss, model.trainable_variables)
    ):
        variable.assign_sub(RATE * tf.convert_to_tensor(gradient))


def assert_close(got, want):
    np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(
    "model_fn",
    [layers, slim, updated_in_place, recurrent, by_hand, partitioned, reversed_gradient],
)
def test_it_computes_trains_and_exports_as_the_graph_does(model_fn):
    checkpoint = save(lambda x: model_fn(x, True))
    model = tfcompat.module(model_fn, signature(), checkpoint)
    assert_close(model(ROWS, training=False), in_a_session(model_fn, checkpoint, False, 0)[0])

    train_step(model)
    modern.function(lambda: train_step(model), autograph=False)()
    _, want = in_a_session(model_fn, checkpoint, True, 2)
    assert sorted(each.name for each in model.variables) == sorted(want)
    for variable in model.variables:
        assert_close(variable.numpy(), want[variable.name])

    modern.saved_model.save(model, "exported")
    assert_close(modern.saved_model.load("exported")(ROWS), model(ROWS))


def test_keras_layers_bring_their_updates_losses_and_learning_phase():
    def model_fn(x):
        dense = tf.keras.layers.Dense(2, kernel_regularizer=tf.keras.regularizers.l2(0.5))
        return tf.keras.Sequential([dense, tf.keras.layers.BatchNormalization(momentum=0.5)])(x)

    model = tfcompat.module(model_fn, signature())
    values = {each.name.rpartition("/")[2][:-2]: each for each in model.variables}
    model(ROWS, training=False)
    assert_close(values["moving_mean"].numpy(), [0, 0])
    model(ROWS, training=True)
    kernel = values["kernel"].numpy()
    assert_close(values["moving_mean"].numpy(), (ROWS @ kernel).mean((0, 1)) / 2)
    assert_close(model.losses, [0.5 * (kernel**2).sum()])


def test_dropout_draws_anew_in_each_call():
    model = tfcompat.module(
        lambda x, training=False: tf.layers.dropout(x, training=training), signature()
    )
    assert_close(model(ROWS), ROWS)
    assert not np.allclose(model(ROWS, training=True), model(ROWS, training=True))


def test_an_export_loads_and_serves_without_tfcompat(script, tmp_path):
    Path("words.txt").write_text("a\nb\n")

    def model_fn(features):
        ids = tf.contrib.lookup.index_table_from_file("words.txt", 1).lookup(features["word"])
        scores = tf.get_variable("scores", initializer=[1.0, 2.0, 3.0])
        return {"score": tf.gather(scores, ids) * features["weight"]}

    specs = {"word": modern.TensorSpec([None], tf.string), "weight": modern.TensorSpec([None])}
    modern.saved_model.save(tfcompat.module(model_fn, [specs]), "exported")
    Path("words.txt").unlink()
    program = script("""
        import sys
        sys.modules["tfcompat"] = None
        import tensorflow as tf

        model = tf.saved_model.load("exported")
        word, weight = tf.constant(["b", "?"]), tf.constant([1.0, 10.0])
        print(model({"word": word, "weight": weight})["score"].numpy())
        serve = model.signatures["serving_default"]
        print(serve(features_word=word, features_weight=weight)["score"].numpy())
    """)
    assert output(python(program, cwd=tmp_path)) == "[ 2. 30.]\n" * 2


def test_trained_values_go_back_into_an_old_checkpoint():
    model = tfcompat.module(layers, signature())
    train_step(model)
    by_name = {each.name[:-2]: each for each in model.variables}
    checkpoint = tf.train.Saver(by_name).save(None, "./new.ckpt")
    assert_close(in_a_session(layers, checkpoint, False, 0)[0], model(ROWS))


@pytest.mark.parametrize("path", ["my logs", "my logs/old.ckpt", "my logs/old.ckpt.index"])
def test_a_checkpoint_is_found_by_folder_prefix_or_file(path):
    checkpoint = save(layers, "my logs/old.ckpt")
    model = tfcompat.module(layers, signature(), Path(path))
    assert_close(model(ROWS), in_a_session(layers, checkpoint, False, 0)[0])


def test_a_checkpoint_that_does_not_fit_names_each_variable():
    checkpoint = save(lambda x: tf.layers.dense(x, 7, use_bias=False))
    with pytest.raises(ValueError) as raised:
        tfcompat.module(layers, signature(), checkpoint)
    assert "dense/kernel has the shape [3, 7] there, and [3, 5] here" in str(raised.value)
    assert "dense/bias is missing" in str(raised.value)
    with pytest.raises(FileNotFoundError, match="absent"):
        tfcompat.module(layers, signature(), "absent")


def test_two_modules_share_nothing():
    first, second = (tfcompat.module(layers, signature()) for _ in range(2))
    before = second(ROWS)
    train_step(first)
    assert_close(second(ROWS), before)
    assert [each.name for each in first.variables] == [each.name for each in second.variables]


@pytest.mark.parametrize(
    "model_fn, message",
    [
        (lambda x: x * tf.placeholder(tf.float32, name="keep"), "placeholder 'keep'"),
        (lambda x: x + tf.FIFOQueue(1, tf.float32).dequeue(), "FIFOQueueV2"),
        (lambda x: None, "must return tensors"),
    ],
)
def test_a_function_that_cannot_be_a_module_is_refused(model_fn, message):
    with pytest.raises(ValueError, match=message):
        tfcompat.module(model_fn, signature())


def test_a_wrong_signature_or_call_is_refused():
    with pytest.raises(TypeError, match="TensorSpec"):
        tfcompat.module(layers, [[None, 3]])
    with pytest.raises(TypeError, match="mode"):
        tfcompat.module(layers, signature())(ROWS, mode="train")


@pytest.fixture
def global_seed():
    modern.random.set_seed(3)
    yield
    modern.random.set_seed(None)


def noise_in_branches(x):
    def draw():
        return x + tf.random_normal([])

    in_a_loop = tf.while_loop(lambda _: True, lambda _: draw(), [x], maximum_iterations=1)
    scale = tf.get_variable("scale", initializer=1.0)
    branches = [tf.cond(x < 1, draw, lambda: x) for _ in range(2)]
    return scale * tf.stack([draw(), tf.reshape(in_a_loop, []), *branches])


def test_every_random_op_of_every_call_draws_anew(global_seed, tmp_path):
    def noise():
        modern.random.set_seed(3)
        model, x = tfcompat.module(noise_in_branches, [modern.TensorSpec([])]), tf.zeros([])

        @modern.function(autograph=False)
        def step():
            with modern.GradientTape() as tape:
                values = tf.concat([model(x), model(x)], 0)
            return values, tape.gradient(values, model.variables)[0]

        values, gradient = step()
        np.testing.assert_allclose(gradient, np.sum(values), rtol=1e-5)
        modern.saved_model.save(model, str(tmp_path / "export"))
        return np.concatenate([values, step()[0], model(x)]).tolist()

    first = noise()
    assert len(set(first)) == 20 and first == noise()
    assert modern.saved_model.load(str(tmp_path / "export"))(tf.zeros([])).shape == [4]


@pytest.mark.parametrize("keyword", ["grad_func", "python_grad_func"])
@pytest.mark.parametrize("is_in_a_branch", [False, True])
def test_a_defun_keeps_its_gradient(keyword, is_in_a_branch):
    from tensorflow.python.framework import function

    def with_gradient(factor, x):
        def scaled(value_or_op, gradient):
            return factor * gradient

        if keyword == "grad_func":
            scaled = function.Defun(tf.float32, tf.float32)(scaled)

        @function.Defun(tf.float32, **{keyword: scaled})
        def double(value):
            return 2 * value

        return tf.cond(x > 0, lambda: double(x), lambda: x) if is_in_a_branch else double(x)

    for factor in (3.0, -1.0):
        model = tfcompat.module(functools.partial(with_gradient, factor), [modern.TensorSpec([])])
        x = tf.constant(5.0)
        with modern.GradientTape() as tape:
            tape.watch(x)
            y = model(x)
        assert (float(y), float(tape.gradient(y, x))) == (10, factor)


@pytest.mark.skipif(RELEASE < (2, 16), reason="needs Keras 3")
def test_keras_3_trains_and_saves_a_module_that_a_layer_holds(script, tmp_path):
    path = script("""
        import keras
        import numpy as np
        import tensorflow as modern

        import tfcompat
        import tfcompat.v1 as tf

        def old(x, training=False):
            return tf.layers.dense(tf.layers.batch_normalization(x, training=training), 1)

        class Holder(keras.layers.Layer):
            def __init__(self):
                super().__init__()
                self.parts = [tfcompat.module(old, [modern.TensorSpec([None, 2])])]

            def call(self, x, training=False):
                return self.parts[0](x, training=training)

        def values(model):
            return [each.numpy() for each in model.layers[0].parts[0].variables]

        x = np.random.RandomState(0).randn(64, 2).astype("f")
        model, other = (keras.Sequential([keras.Input([2]), Holder()]) for _ in range(2))
        print(len(model.trainable_weights), len(model.non_trainable_weights))
        model.compile("adam", "mse")
        before = values(model)
        model.fit(x, x[:, :1], verbose=0)
        print(not any(map(np.array_equal, before, values(model))))
        other.compile("adam", "mse")
        if np.__version__ < "2":  # With it, recent releases of Keras cannot save any weights.
            other.set_weights(model.get_weights())
        else:
            model.save_weights("m.weights.h5")
            other.load_weights("m.weights.h5")
        print(all(map(np.array_equal, values(other), values(model))))
        other.layers[0].trainable = False
        print(other.trainable_weights)
    """)
    assert output(python(path, cwd=tmp_path)) == "4 2\nTrue\nTrue\n[]\n"
