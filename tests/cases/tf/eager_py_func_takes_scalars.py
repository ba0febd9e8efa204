"""Under eager execution, py_func gives its function a scalar for a scalar tensor."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
ids = {b"cat": 3}


def look_up(word, number, row):
    print(type(word).__name__, type(number).__name__, type(row).__name__)
    return np.int64(ids[word] + number)


print(tf.py_func(look_up, [tf.constant("cat"), tf.constant(1), tf.constant([1])], tf.int64).numpy())
