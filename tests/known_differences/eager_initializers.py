"""Under eager execution an initializer is an object that a session can run."""
import tensorflow as tf

tf.enable_eager_execution()
print(tf.no_op() is None, tf.tables_initializer() is None)
