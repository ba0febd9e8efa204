"""Under sample weights, the loss that Keras reports for each output."""
import numpy as np
import tensorflow as tf

x = tf.keras.Input([1])
model = tf.keras.Model(x, [tf.keras.layers.Dense(1, kernel_initializer="ones", name=name)(x) for name in "ab"])
model.compile("sgd", "mse")
rows, weights = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([1.0, 0.0, 2.0, 4.0])
print(*map(float, model.evaluate(rows, [0 * rows, 0 * rows], sample_weight=[weights, weights], verbose=0)))
