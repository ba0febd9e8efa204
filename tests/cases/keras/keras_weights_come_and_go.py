"""The loss of each output, as sample weights are given and left out from call to call."""
import numpy as np
import tensorflow as tf
from tensorflow.python.keras.optimizers import TFOptimizer

keras, L = tf.keras, tf.keras.layers


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def dense():
    return L.Dense(1, kernel_initializer="ones")


def two_outputs(losses):
    given = keras.Input([1])
    model = keras.Model(given, [dense()(given), dense()(given)])
    model.compile(TFOptimizer(tf.train.GradientDescentOptimizer(0.0)), losses)
    return model


def fit(model, weights):
    history = model.fit(x, y, 3, verbose=0, shuffle=False, sample_weight=weights).history
    return [history[name][0] for name in model.metrics_names]


x = np.arange(5, dtype="float32")
y, weights = [-x, -x], [x + 1, x + 2]
model = two_outputs(["mse", keras.losses.MeanAbsoluteError()])
print(rounded(model.evaluate(x, y, 3, 0)), rounded(fit(model, None)))
print(rounded(model.test_on_batch(x, y, weights)), rounded(model.train_on_batch(x, y, weights)))
model = two_outputs(["mae", keras.losses.mse])
for each in [None, weights, None]:
    print(rounded(model.evaluate(x, y, 3, 0, each)), rounded(fit(model, each)))
for each in [weights, None]:
    print(rounded(model.train_on_batch(x, y, each)), rounded(model.test_on_batch(x, y, each)))


def numbers():
    while True:
        yield 0


try:
    model.fit_generator(numbers(), 1, verbose=0, workers=0)
except ValueError:
    print("not a batch")
print(keras.Sequential([L.Cropping1D((2, 2), input_shape=[4, 1])]).predict(np.ones([2, 4, 1])).shape)
