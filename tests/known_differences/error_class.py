"""An eager convolution with too few filter channels raises another class of error."""
import tensorflow as tf

tf.enable_eager_execution()
try:
    tf.nn.conv2d(tf.ones([1, 2, 2, 4]), tf.ones([1, 1, 2, 2]), [1, 1, 1, 1], "SAME")
except (ValueError, tf.errors.OpError) as error:
    print("refused", type(error).__name__)
