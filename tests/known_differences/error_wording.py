"""Error messages have today's wording."""
import tensorflow as tf

try:
    tf.constant(1) + tf.constant(1.)
except (TypeError, ValueError) as error:
    print(type(error).__name__, error)
