"""Habits of libraries that subclass Keras's layers and networks."""
import numpy as np
import tensorflow as tf
from tensorflow.python.keras.engine import network


class Appending(network.Network):
    def __init__(self):
        super(Appending, self).__init__()
        self._name = None
        self._layers.append(tf.keras.layers.Dense(2, kernel_initializer="ones", name="only"))

    def call(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


class Assigning(Appending):
    def __init__(self):
        network.Network.__init__(self, name="assigning")
        self._layers = [tf.keras.layers.Flatten(), tf.keras.layers.Dense(1, kernel_initializer="ones", name="last")]


class Forwarding(tf.keras.layers.Dense):
    def call(self, *args, **kwargs):
        print(sorted(kwargs.items()))
        kwargs.pop("training", None)
        return super(Forwarding, self).call(*args, **kwargs)


x = tf.ones([1, 3, 2])
models = [Appending(), Assigning()]
results = [model(x) for model in models]
print([[weight.name for weight in model.trainable_weights] for model in models])
Forwarding(1)(tf.keras.layers.Masking()(x))
Forwarding(1)(x, training=True)
tf.keras.Sequential([Forwarding(1, input_shape=(3, 2))])(x, training=True)
print(tf.TensorShape([2]).concatenate([np.array([4])]).as_list())
results.append(tf.nn.softmax(tf.reshape([0.0, 1.0, 3.0, 1.0], [1, 1, 1, 1, 2, 2])))
print(results[-1].shape)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print([each.ravel().tolist() for each in session.run(results)])
