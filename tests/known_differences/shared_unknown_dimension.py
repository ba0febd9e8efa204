"""1.13.1 found two shapes equal if they held the same unknown Dimension object."""
import tensorflow as tf

shape = tf.TensorShape([2, None])
print(shape[1:] == shape[1:])
