"""Small training steps, as public 1.13 programs write them. Plain 1.13 code."""

import tempfile
import time

import numpy as np
import tensorflow as tf

SECONDS = 1.0
RANDOM = np.random.RandomState(0)


def make_data():
    pass


def _rate(step, records):
    for seconds in SECONDS / 3, SECONDS:
        step()
        start, count = time.time(), 0
        while time.time() - start < seconds:
            step()
            count += records
    return count / (time.time() - start)


def _network(x, *widths):
    for width in widths[:-1]:
        x = tf.layers.dense(x, width, tf.nn.relu)
    return tf.layers.dense(x, widths[-1])


def train_classifier():
    x, y = tf.placeholder(tf.float32, [None, 40]), tf.placeholder(tf.int64, [None])
    loss = tf.losses.sparse_softmax_cross_entropy(y, _network(x, 64, 48, 8))
    feed = {x: RANDOM.rand(32, 40), y: RANDOM.randint(0, 8, 32)}
    return tf.train.AdamOptimizer().minimize(loss), 32, feed


def train_digits_with_summaries():
    x, y = tf.placeholder(tf.float32, [None, 784], "x"), tf.placeholder(tf.float32, [None, 10], "y")
    keep = tf.placeholder(tf.float32, name="keep")
    logits = tf.layers.dense(tf.nn.dropout(tf.layers.dense(x, 256, tf.nn.relu), keep), 10)
    loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits_v2(labels=y, logits=logits))
    tf.summary.scalar("loss", loss)
    tf.summary.histogram("logits", logits)
    step = tf.train.MomentumOptimizer(0.01, 0.9).minimize(loss)
    labels = np.eye(10)[RANDOM.randint(0, 10, 100)]
    feed = {"x:0": RANDOM.rand(100, 784).astype(np.float32), "y:0": labels, "keep:0": 0.5}
    return [step, loss, tf.summary.merge_all()], 100, feed


def train_line_on_lists():
    x, y = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
    loss = tf.reduce_mean(tf.square(tf.Variable(0.1) * x + tf.Variable(0.0) - y))
    feed = {x: RANDOM.rand(16).tolist(), y: RANDOM.rand(16).tolist()}
    return [tf.train.GradientDescentOptimizer(0.01).minimize(loss), loss], 16, feed


def train_characters():
    text, following = (tf.placeholder(tf.int32, [16, 20]) for _ in range(2))
    cell = tf.nn.rnn_cell.BasicLSTMCell(64)
    state = cell.zero_state(16, tf.float32)
    embedded = tf.nn.embedding_lookup(tf.get_variable("embedding", [60, 32]), text)
    outputs, last = tf.nn.dynamic_rnn(cell, embedded, initial_state=state)
    loss = tf.losses.sparse_softmax_cross_entropy(following, tf.layers.dense(outputs, 60))
    variables = tf.trainable_variables()
    gradients, _ = tf.clip_by_global_norm(tf.gradients(loss, variables), 5)
    step = tf.train.AdamOptimizer().apply_gradients(zip(gradients, variables))
    feed = {each: RANDOM.randint(0, 60, (16, 20)) for each in (text, following)}
    feed[state] = tf.nn.rnn_cell.LSTMStateTuple(*np.zeros((2, 16, 64), np.float32))
    return {"loss": loss, "state": last, "step": step}, 16, feed


def train_word_vectors():
    words, near = tf.placeholder(tf.int32, [128]), tf.placeholder(tf.int32, [128, 1])
    vectors, weights = (tf.Variable(tf.random_uniform([20000, 128], -1, 1)) for _ in range(2))
    embedded, biases = tf.nn.embedding_lookup(vectors, words), tf.Variable(tf.zeros([20000]))
    loss = tf.reduce_mean(tf.nn.nce_loss(weights, biases, near, embedded, 64, 20000))
    feed = {words: RANDOM.randint(0, 20000, 128), near: RANDOM.randint(0, 20000, (128, 1))}
    return [tf.train.GradientDescentOptimizer(1.0).minimize(loss), loss], 128, feed


def train_on_sparse_feeds():
    ids, y = tf.sparse_placeholder(tf.int64), tf.placeholder(tf.float32, [None, 1])
    summed = tf.nn.embedding_lookup_sparse(
        tf.get_variable("w", [5000, 16]), ids, None, combiner="sum"
    )
    loss = tf.losses.sigmoid_cross_entropy(y, tf.layers.dense(summed, 1))
    places = [(row, column) for row in range(64) for column in range(10)]
    value = tf.SparseTensorValue(np.array(places), RANDOM.randint(0, 5000, 640), [64, 10])
    feed = {ids: value, y: RANDOM.randint(0, 2, (64, 1))}
    return [tf.train.AdagradOptimizer(0.1).minimize(loss), loss], 64, feed


def train_adversaries():
    with tf.Graph().as_default(), tf.Session() as sess:
        real, noise = tf.placeholder(tf.float32, [None, 64]), tf.placeholder(tf.float32, [None, 16])
        judge = tf.make_template("judge", lambda x: _network(x, 128, 1))
        with tf.variable_scope("forger"):
            forged = _network(noise, 128, 64)
        on_real, on_forged = judge(real), judge(forged)
        losses = {
            "judge": tf.reduce_mean(tf.nn.softplus(-on_real) + tf.nn.softplus(on_forged)),
            "forger": tf.reduce_mean(tf.nn.softplus(-on_forged)),
        }
        first, second = (
            [tf.train.AdamOptimizer().minimize(loss, var_list=tf.trainable_variables(name)), loss]
            for name, loss in losses.items()
        )
        tf.global_variables_initializer().run()
        samples = RANDOM.rand(64, 64)

        def step():
            sess.run(first, {real: samples, noise: RANDOM.rand(64, 16)})
            sess.run(second, {noise: RANDOM.rand(64, 16)})

        return _rate(step, 64)


def train_policy_with_eval():
    with tf.Graph().as_default(), tf.Session():
        state, wanted = tf.placeholder(tf.float32, [None, 4]), tf.placeholder(tf.float32, [None, 2])
        values = _network(state, 20, 2)
        train = tf.train.RMSPropOptimizer(0.001).minimize(
            tf.losses.mean_squared_error(wanted, values)
        )
        tf.global_variables_initializer().run()
        states = list(RANDOM.rand(32, 4))

        def step():
            values.eval({state: [states[0]]})
            train.run({state: states, wanted: values.eval({state: states}) * 0.9})

        return _rate(step, 32)


def train_monitored():
    with tf.Graph().as_default(), tempfile.TemporaryDirectory() as folder:
        x, y = tf.placeholder(tf.float32, [None, 30]), tf.placeholder(tf.float32, [None, 1])
        loss = tf.losses.mean_squared_error(y, _network(x, 64, 32, 1))
        tf.summary.scalar("loss", loss)
        train = tf.train.AdamOptimizer().minimize(loss, tf.train.get_or_create_global_step())
        hooks = [tf.train.StopAtStepHook(10**9), tf.train.NanTensorHook(loss)]
        feed = {x: RANDOM.rand(32, 30), y: RANDOM.rand(32, 1)}
        with tf.train.MonitoredTrainingSession(checkpoint_dir=folder, hooks=hooks) as sess:
            return _rate(lambda: sess.run(train, feed), 32)


def train_estimator():
    times = []

    class Clock(tf.train.SessionRunHook):
        def after_run(self, context, values):
            times.append(time.time())
            if len(times) > 20 and times[-1] - times[20] > SECONDS:
                context.request_stop()

    def batches():
        rows = {"x": RANDOM.rand(1000, 4)}, RANDOM.randint(0, 3, 1000)
        return tf.data.Dataset.from_tensor_slices(rows).shuffle(1000).repeat().batch(32)

    with tempfile.TemporaryDirectory() as folder:
        columns = [tf.feature_column.numeric_column("x", [4])]
        tf.estimator.DNNClassifier([10, 10], columns, folder, 3).train(batches, [Clock()])
    return 32 * (len(times) - 21) / (times[-1] - times[20])


def train_keras():
    with tf.Graph().as_default(), tf.Session():
        layers = tf.keras.layers
        model = tf.keras.Sequential(
            [
                layers.Dense(64, "relu", input_shape=[20]),
                layers.Dropout(0.2),
                layers.Dense(5, "softmax"),
            ]
        )
        model.compile("adam", "sparse_categorical_crossentropy", ["accuracy"])
        x, y = RANDOM.rand(3200, 20), RANDOM.randint(0, 5, 3200)
        return _rate(lambda: model.fit(x, y, batch_size=32, verbose=0), 3200)


WORKLOADS = [
    train_classifier,
    train_digits_with_summaries,
    train_line_on_lists,
    train_characters,
    train_word_vectors,
    train_on_sparse_feeds,
    train_adversaries,
    train_policy_with_eval,
    train_monitored,
    train_estimator,
    train_keras,
]
