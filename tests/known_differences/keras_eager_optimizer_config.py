"""Under eager execution, an optimizer's configuration has today's keys."""
import tensorflow as tf

tf.enable_eager_execution()
print(sorted(tf.keras.optimizers.SGD().get_config()))
