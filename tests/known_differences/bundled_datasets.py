"""The Iris and Boston tables are not bundled."""
import tensorflow as tf

try:
    print(tf.contrib.learn.datasets.load_iris().data.shape)
except NotImplementedError as error:
    print("refused", type(error).__name__)
