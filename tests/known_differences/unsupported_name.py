"""A name that tfcompat lacks raises an error when it is used."""
import tensorflow as tf

try:
    print(tf.contrib.gan.GANTrainSteps(1, 2))
except NotImplementedError as error:
    print("refused", type(error).__name__)
