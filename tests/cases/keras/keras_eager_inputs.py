"""Under eager execution: flat arrays, and inputs given by their names."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
keras, L = tf.keras, tf.keras.layers


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def dense():
    return L.Dense(1, kernel_initializer="ones")


x = np.arange(5, dtype="float32")


class Doubler(keras.Model):
    def call(self, inputs):
        return inputs * 2


print(Doubler().predict(x).tolist(), np.shape(Doubler().predict_on_batch(x)))
print(Doubler().predict(tf.data.Dataset.from_tensor_slices(x).batch(2), steps=2).tolist())
print(keras.Sequential([L.Embedding(5, 2)]).predict(x).shape)


class Pair(keras.Model):
    def __init__(self):
        super(Pair, self).__init__()
        self.left, self.right = dense(), dense()

    def call(self, inputs):
        first, second, _ = inputs + [None]
        return [self.left(first), self.right(second)]


model, x = Pair(), x[:, None]
model.compile(tf.train.GradientDescentOptimizer(0.0), "mae")
print(rounded(model.train_on_batch([x, 2 * x], [-x, -x])), model.input_names)
print(rounded(model.evaluate({"input_2": x, "input_1": 3 * x}, {"output_1": x, "output_2": -x}, verbose=0)))
