"""Bad calls of tf.contrib.framework, and the class of the error that each raises."""
import tensorflow as tf

fw = tf.contrib.framework


def chain():
    tf.add(tf.negative(tf.constant(1.0, name="a"), name="b"), tf.constant(1.0, name="c"), name="d")
    return tf.get_default_graph().as_graph_def()


def saved():
    with tf.Graph().as_default(), tf.Session() as session:
        session.run(tf.Variable([1.0], name="v").initializer)
        return tf.train.Saver().save(session, "./saved")


def skipping():
    a = tf.constant(1.0, name="a")
    tf.negative(a + tf.negative(a, name="b"), name="c")
    return tf.get_default_graph().as_graph_def()


# Each line is both a call and its label.
CALLS = r"""
fw.py_func(abs, args=1)
fw.assign_from_checkpoint(saved(), [tf.Variable([1.0], name="w")])
fw.assign_from_checkpoint(saved(), [tf.Variable([1.0, 2.0], name="v")])
fw.get_placeholders("graph")
fw.fuse_op("graph", [], [], [], False, "f", "F")
fw.fuse_op(chain(), "a", ["b"], [1], False, "f", "F")
fw.fuse_op(chain(), ["z"], ["b"], [1], False, "f", "F")
fw.fuse_op(chain(), ["b", "c"], ["d"], [1], False, "f", "F")
fw.reduce_sum_n([])
fw.assert_scalar_int(tf.ones([]))
fw.with_shape([1], tf.sparse_placeholder(tf.float32))
fw.with_shape(tf.ones([1]), tf.ones([1]))
fw.with_shape([[1]], tf.ones([1]))
fw.fuse_op(skipping(), ["b"], ["c"], [1], False, "f", "F")
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
