"""Under NumPy 2, a float32 scalar times a Python float stays a float32."""
import tensorflow as tf

result = tf.py_func(lambda x: x * 2.5, [tf.constant(1.)], tf.float64)
try:
    print(tf.Session().run(result))
except tf.errors.InvalidArgumentError as error:
    print("refused", type(error).__name__)
