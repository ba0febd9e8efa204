"""Queue pipelines work under eager execution."""
import tensorflow as tf

tf.enable_eager_execution()
try:
    print(tf.train.batch([tf.train.range_input_producer(8, shuffle=False).dequeue()], 2).numpy())
except (RuntimeError, ValueError) as error:
    print("refused", type(error).__name__)
