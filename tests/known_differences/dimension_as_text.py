"""1.13.1 took a string of digits for a dimension."""
import tensorflow as tf

try:
    print(tf.placeholder(tf.float32, ["3"]).shape)
except (TypeError, ValueError) as error:
    print("refused", type(error).__name__)
