"""Protobuf 7 refuses a boolean that is appended to a list of integers."""
import tensorflow as tf

feature = tf.train.Feature()
try:
    feature.int64_list.value.append(True)
except TypeError as error:
    print("refused", type(error).__name__)
print(list(feature.int64_list.value))
