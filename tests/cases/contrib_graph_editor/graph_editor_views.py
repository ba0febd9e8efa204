"""Cutting, joining and transforming views with contrib.graph_editor."""
import tensorflow as tf
from tensorflow.contrib import graph_editor as ge
from tensorflow.contrib.graph_editor.tests import match


def names(items):
    return [each.name for each in items]


def fresh():
    tf.reset_default_graph()
    a, b, gate = (tf.constant([1.0], name=name) for name in ("a", "b", "gate"))
    with tf.control_dependencies([gate.op]):
        left = tf.negative(a, "in/left")
    right = tf.square(b, "right")
    with tf.control_dependencies([left.op]):
        tf.subtract(left, tf.abs(right, "other"), "end")
    return ge.sgv(left.op), ge.sgv(right.op)


def wiring():
    return [(op.name, names(op.inputs), names(op.control_inputs)) for op in tf.get_default_graph().get_operations() if op.inputs]


def control():
    return ge.ControlOutputs(tf.get_default_graph())


for edit in [
    tf.contrib.graph_editor.swap_inputs, tf.contrib.graph_editor.swap_outputs, tf.contrib.graph_editor.swap_ios,
    tf.contrib.graph_editor.reroute_inputs, tf.contrib.graph_editor.reroute_outputs, tf.contrib.graph_editor.reroute_ios,
    tf.contrib.graph_editor.connect, lambda x, y: ge.connect(x, y, True),
    lambda x, y: tf.contrib.graph_editor.bypass(x), lambda x, y: tf.contrib.graph_editor.detach(x, control_ios=control()),
    lambda x, y: tf.contrib.graph_editor.detach_inputs(x), lambda x, y: tf.contrib.graph_editor.detach_outputs(x),
    lambda x, y: tf.contrib.graph_editor.detach_control_inputs(x),
    lambda x, y: tf.contrib.graph_editor.detach_control_outputs(x, control()),
]:
    views = fresh()
    edit(*views)
    print(wiring(), [(names(view.inputs), names(view.outputs)) for view in views])

left, right = fresh()
graph = tf.get_default_graph()
op, end = graph.get_operation_by_name, graph.get_operation_by_name("end")
view = ge.sgv(left.ops, right.ops, op("gate").outputs)
print(str(view).split("\n")[1:], names(view.connected_inputs), names(view.connected_outputs))
narrow = view.remap([op("b").outputs[0]], [1, 1])
print(names(narrow.remove_unused_ops().ops), names(narrow.remap_outputs_make_unique().outputs),
      names(narrow.remap_default(False).outputs), names(view.remap_outputs_to_consumers().outputs))
print(names(tf.contrib.graph_editor.get_ops_ios(left.ops, control_ios=control())), tf.contrib.graph_editor.check_cios(True))
for inclusive in (True, False):
    print(names(tf.contrib.graph_editor.get_within_boundary_ops(graph, op("a"), right.ops, inclusive)))
print(tf.contrib.graph_editor.can_be_regex(3), tf.contrib.graph_editor.make_regex("a+").pattern)
print(tf.contrib.graph_editor.placeholder_name(left.outputs[0]), names([
    tf.contrib.graph_editor.make_placeholder_from_tensor(left.outputs[0], "s"), tf.contrib.graph_editor.ph(tf.int32),
    tf.contrib.graph_editor.make_placeholder_from_dtype_and_shape(tf.int32, [2], "s")]))
print(ge.util.scope_basename("a/b"), ge.util.scope_dirname("a/b"), ge.util.scope_finalize("a"), ge.util.is_iterable(end.outputs[0]),
      ge.util.ListView([1]) + (2,), ge.util.get_unique_graph([end]) is graph, ge.util.check_graphs(left, right))
print(match.OpMatcher("end").input_ops("left$", match.op_type(["Abs"])).control_input_ops(None)(end),
      match.OpMatcher(op("b")).output_ops(["right"])(op("b")), match.OpMatcher(True).input_ops("right", "left")(end))


def with_abs(info, old, inputs):
    def change(node):
        node.op = "Abs" if node.op == "Neg" else node.op
        return node
    return tf.contrib.graph_editor.copy_op_handler(info, old, inputs, True, change)


tf.add_to_collection("mine", end.outputs[0])
for target, outside in [(graph, tf.contrib.graph_editor.keep_t_if_possible_handler),
                        (tf.Graph(), tf.contrib.graph_editor.replace_t_with_placeholder_handler)]:
    transformer = tf.contrib.graph_editor.Transformer()
    transformer.transform_op_handler, transformer.transform_external_input_handler = with_abs, outside
    transformer.assign_collections_handler = tf.contrib.graph_editor.assign_renamed_collections_handler
    transformer.transform_control_input_handler = lambda info, old: tf.contrib.graph_editor.transform_op_if_inside_handler(info, old, False)
    _, info = transformer(left.ops + [end], target, "new")
    print([(new.name, new.type, names(new.inputs), names(new.control_inputs)) for new in info.transformed(left.ops + [end])],
          names(target.get_collection("new/mine")))

elsewhere = fresh()[0]
for bad in [lambda: view.remap_inputs([0, 0]), lambda: view.remap_outputs([-1]), lambda: ge.swap_inputs(view, left),
            lambda: ge.connect(left, elsewhere), lambda: ge.sgv(left, graph=elsewhere.graph), lambda: ge.make_regex(3),
            lambda: ge.get_within_boundary_ops(graph, end, end), lambda: ge.check_cios(control_ios=graph),
            lambda: ge.Transformer()(left, None, "")]:
    try:
        bad()
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
