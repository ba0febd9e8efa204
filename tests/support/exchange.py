"""Writes one model in each stored form, or reads those files and prints what they give."""

import pickle
import sys

import numpy as np
import tensorflow as tf

action, folder = sys.argv[1:]
series = np.random.RandomState(0).randn(2, 3, 2).astype("float32")


def show(values):
    print(np.round(np.asarray(values, np.float64), 4).ravel().tolist())


def tagger():
    rnn = tf.contrib.rnn
    cell = rnn.MultiRNNCell([rnn.LayerNormBasicLSTMCell(3), rnn.LSTMBlockCell(2), rnn.GRUCell(2)])
    steps, _ = tf.nn.dynamic_rnn(cell, tf.constant(series), dtype=tf.float32)
    scores = tf.contrib.slim.fully_connected(tf.layers.batch_normalization(steps), 2, None)
    tags = tf.ones([2, 3], "int32")
    likelihood, _ = tf.contrib.crf.crf_log_likelihood(scores, tags, tf.constant([3, 2]))
    return likelihood, tf.train.AdamOptimizer(0.1).minimize(-likelihood)


def keras_model():
    layers = tf.keras.layers
    stack = [layers.Bidirectional(layers.GRU(2), input_shape=(3, 2)), layers.BatchNormalization()]
    return tf.keras.Sequential([*stack, layers.Dense(1)])


def rows():
    return {"x": series[:, 0]}, [[0], [1]]


with tf.Graph().as_default(), tf.Session() as sess:
    likelihood, train = tagger()
    if action == "write":
        sess.run(tf.global_variables_initializer())
        sess.run(train)
        tf.train.Saver().save(sess, f"{folder}/tagger")
    tf.train.Saver().restore(sess, f"{folder}/tagger")
    sess.run(train)
    show(sess.run(likelihood))

for name in ("weights.h5", "weights.ckpt"):
    tf.keras.backend.clear_session()
    model = keras_model()
    if action == "write":
        model.save_weights(f"{folder}/{name}")
    model.load_weights(f"{folder}/{name}")
    show(model.predict(series))

tf.keras.backend.clear_session()
if action == "write":
    layers, inputs = tf.keras.layers, tf.keras.Input((3, 2))
    net = layers.Conv1D(2, 2, kernel_initializer="he_normal", kernel_regularizer="l2")(inputs)
    net = layers.LSTM(2, return_sequences=True)(layers.BatchNormalization()(net))
    model = tf.keras.Model(inputs, layers.GlobalMaxPool1D()(layers.GaussianNoise(0.0)(net)))
    model.compile("adam", "mse", ["acc"])
    model.train_on_batch(series, series[:, 0])
    model.save(f"{folder}/model.h5")
model = tf.keras.models.load_model(f"{folder}/model.h5")
show([model.train_on_batch(series, series[:, 0])[0] for _ in range(3)])

if action == "write":
    tokenizer = tf.keras.preprocessing.text.Tokenizer()
    tokenizer.fit_on_texts(["a b b"])
    with open(f"{folder}/tokenizer", "wb") as file:
        pickle.dump(tokenizer, file, 2)
with open(f"{folder}/tokenizer", "rb") as file:
    show(pickle.load(file).texts_to_sequences(["a b"]))

columns = [tf.feature_column.numeric_column("x", 2)]
classifier = tf.estimator.DNNClassifier([3], columns, f"{folder}/classifier")
if action == "write":
    classifier.train(rows, steps=2)
show(classifier.evaluate(rows, steps=1)["loss"])
