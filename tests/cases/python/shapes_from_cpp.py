"""`call_cpp_shape_fn` gives the shapes that an op's C++ function infers."""
import tensorflow as tf
from tensorflow.python.framework import common_shapes

with tf.Graph().as_default():
    rows = tf.placeholder(tf.float32, [None, 2])
    shapes = common_shapes.call_cpp_shape_fn(rows.op)["shapes"]
    print([tf.TensorShape(each).as_list() for each in shapes])
