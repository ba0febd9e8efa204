"""padded_batch takes one padding value for all components."""
import numpy as np
import tensorflow as tf

pairs = tf.data.Dataset.range(1, 3).map(lambda n: (tf.range(n), tf.range(n)))
try:
    print(len(pairs.padded_batch(2, ([None], [None]), np.int64(9)).output_types))
except TypeError as error:
    print("refused", type(error).__name__)
