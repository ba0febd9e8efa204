"""A program builds a convolutional recurrent layer from the classes behind ConvLSTM2D."""
import numpy as np
import tensorflow as tf
from tensorflow.python.keras.layers.convolutional_recurrent import ConvLSTM2DCell, ConvRNN2D


class Halved(ConvLSTM2DCell):
    def call(self, inputs, states, training=None):
        return super(Halved, self).call(inputs / 2, states, training)


cell = Halved(2, 2, padding="same", kernel_initializer="ones", recurrent_initializer="ones")
frames = tf.placeholder(tf.float32, [1, 3, 2, 2, 1])
last = ConvRNN2D(cell)(frames)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    value = sess.run(last, {frames: np.linspace(-0.3, 0.5, 12).reshape(1, 3, 2, 2, 1)})
print(last.shape, " ".join("%.4f" % each for each in value[0, ..., 0].ravel()))
