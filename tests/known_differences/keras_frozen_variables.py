"""The variables of a layer that is built frozen say that they are trainable."""
import tensorflow as tf

layer = tf.keras.layers.Dense(1, trainable=False)
layer.build([None, 2])
print(layer.kernel.trainable)
