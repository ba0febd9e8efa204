"""A tfe.Network can be frozen."""
import tensorflow as tf

network = tf.contrib.eager.Network()
try:
    network.trainable = False
except AttributeError as error:
    print("refused", type(error).__name__)
print(network.trainable)
