"""Bad calls of tf.contrib.graph_editor, and the class of the error that each raises."""
import tensorflow as tf
from tensorflow.contrib.graph_editor.tests import match

ge = tf.contrib.graph_editor


def op():
    return tf.add(tf.constant(1.0), tf.constant(2.0)).op


def foreign():
    with tf.Graph().as_default():
        return op()


# Each line is both a call and its label.
CALLS = r"""
ge.copy(op(), src_scope="elsewhere")
match.OpMatcher(1)
match.OpMatcher("a")("a")
match.OpMatcher("a").input_ops("b").input_ops("c")
ge.placeholder_name("t")
ge.reroute_ts([tf.constant(1)], [op().inputs[0]])
ge.swap_ts([tf.constant(1)], [])
ge.add_control_inputs(tf.group(tf.no_op("a")), [tf.get_default_graph().get_operation_by_name("a")])
ge.remove_control_inputs(op(), [op()])
ge.make_regex(1)
ge.check_cios(control_outputs=ge.ControlOutputs(tf.Graph()), control_ios=ge.ControlOutputs(tf.Graph()))
ge.check_cios(control_outputs=1)
ge.get_within_boundary_ops(*[[op()]] * 3)
ge.select_ops("a")
ge.sgv(op()).remap_inputs([5])
ge.sgv(op()).find_op_by_name("z")
ge.sgv(op()).remap_inputs([0, 0])
ge.sgv(op()).remap([0, 0])
ge.make_view(ge.sgv(op()), graph=tf.Graph())
ge.copy(op(), dst_graph="graph")
ge.graph_replace(op().outputs[0], {tf.constant(1.0): tf.constant(2.0)})
ge.util.ListView(())
ge.util.check_graphs(op(), foreign())
ge.util.get_unique_graph([1])
ge.util.get_unique_graph([])
ge.make_list_of_op(tf.Graph(), allow_graph=False)
ge.ControlOutputs("graph")
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
