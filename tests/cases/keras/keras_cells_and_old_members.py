"""A cell with constants, copies of a model, and members that Keras has dropped or moved."""
import copy

import numpy as np
import tensorflow as tf
from tensorflow.python.feature_column.feature_column_v2 import DenseFeatures
from tensorflow.python.keras import losses, metrics
from tensorflow.python.keras.preprocessing.image import load_img
from tensorflow.python.keras.preprocessing.sequence import pad_sequences
from tensorflow.python.keras.preprocessing.text import Tokenizer

keras = tf.keras
K, layers = keras.backend, keras.layers


class Attending(layers.Layer):
    state_size = 2

    def build(self, input_shape):
        step, context = input_shape
        self.mix = self.add_weight("mix", (int(step[-1]) + int(context[-1]), 2), initializer="ones")
        self.built = True

    def call(self, inputs, states, constants):
        state = states[0] + K.dot(K.concatenate([inputs, constants[0]]), self.mix)
        return state, [state]


steps, context = layers.Input((None, 3)), layers.Input((4,))
for cell in (Attending(), [Attending()]):
    model = keras.Model([steps, context], layers.RNN(cell)(steps, constants=context))
    print(model.predict([np.ones((1, 2, 3)), np.ones((1, 4))]).tolist())
print("a shallow copy shares", copy.copy(model).weights[0] is model.weights[0])

model = keras.Sequential([layers.Dense(1, kernel_initializer="ones", input_shape=(1,))])
precision = keras.metrics.Precision()
model.compile(tf.train.GradientDescentOptimizer(0.0), losses.CosineProximity(), [precision, metrics.CosineProximity()])
print(np.round(model.evaluate(np.ones((4, 1)), np.array([1, 1, 1, 0]), verbose=0), 3).tolist())
print(K.eval(precision.tp).tolist(), K.eval(precision.fp).tolist())
model.compile(tf.train.GradientDescentOptimizer(0.0), "mse", ["kullback_leibler_divergence", keras.losses.logcosh])
print(sorted(model.fit(np.ones((1, 1)), np.ones(1), verbose=0).history))
print(float(keras.regularizers.l2(0.5).l1), float(keras.regularizers.l1(0.5).l2))

model = keras.Sequential([DenseFeatures([tf.feature_column.numeric_column("size")])])
print(model.predict({"size": np.array([[2.0]])}).tolist())
print(pad_sequences([[1], [2, 3]]).tolist(), load_img is keras.preprocessing.image.load_img)
print(Tokenizer is keras.preprocessing.text.Tokenizer)
