"""Selecting, copying and rewiring ops, as gradient checkpointing and unrolled GANs do."""
import numpy as np
import tensorflow as tf
import tensorflow.contrib.graph_editor as ge

graph = tf.get_default_graph()
x, other = tf.constant([1.0, 2.0], name="x"), tf.constant([3.0, -1.0], name="other")
with tf.name_scope("net"):
    hidden = tf.tanh(tf.multiply(x, other, "product"), "hidden")
    with tf.control_dependencies([tf.no_op("first")]):
        loss = tf.square(hidden, "loss")
tf.add_to_collection("mine", loss)


def names(items):
    return sorted(each.name for each in items)


def run(fetches):
    with tf.Session() as sess:
        return np.round(np.asarray(sess.run(fetches), np.float64), 4).tolist()


control = tf.contrib.graph_editor.ControlOutputs(graph)
for found in [
    tf.contrib.graph_editor.get_forward_walk_ops(x, stop_at_ts=[hidden]),
    tf.contrib.graph_editor.get_backward_walk_ops([loss.op], inclusive=False, control_inputs=True),
    ge.get_backward_walk_ops(loss, within_ops=[loss.op, hidden.op, x.op]),
    tf.contrib.graph_editor.get_walks_intersection_ops([x.op], [hidden]),
    tf.contrib.graph_editor.get_walks_union_ops([graph.get_operation_by_name("net/first")], [x], control_ios=control),
    tf.contrib.graph_editor.filter_ops(graph, lambda op: op.type == "Const"),
    tf.contrib.graph_editor.filter_ts([loss.op], True),
    tf.contrib.graph_editor.filter_ops_from_regex(graph, "^net/.*t$"),
    tf.contrib.graph_editor.filter_ts_from_regex(graph, "hid"),
    tf.contrib.graph_editor.get_name_scope_ops(graph, "net/"),
    tf.contrib.graph_editor.select_ops("loss", [x.op, other], graph=graph),
    tf.contrib.graph_editor.select_ts("^x", loss, graph=graph),
    *tf.contrib.graph_editor.select_ops_and_ts("hidden", "(?#ts)other", graph=graph),
    *tf.contrib.graph_editor.compute_boundary_ts([hidden.op, loss.op]),
    tf.contrib.graph_editor.get_consuming_ops([x, other]), tf.contrib.graph_editor.get_generating_ops(loss),
    tf.contrib.graph_editor.get_tensors(graph), tf.contrib.graph_editor.make_list_of_op(x.op), tf.contrib.graph_editor.make_list_of_t(x),
]:
    print(names(found))

view = tf.contrib.graph_editor.sgv_scope("net", graph)
print(names(view.inputs), names(view.outputs), names(view.remap_inputs([1]).inputs), view.input_index(other),
      isinstance(view, tf.contrib.graph_editor.SubGraphView), tf.contrib.graph_editor.make_view(view) is view,
      names(tf.contrib.graph_editor.make_view_from_scope("x", graph).consumers()))
copied, info = tf.contrib.graph_editor.copy_with_input_replacements(tf.contrib.graph_editor.sgv(view.ops), {})
twin = info.transformed(loss)
print(names(copied.ops), names(twin.op.control_inputs), info.original(twin) is loss, names(tf.get_collection("mine")),
      isinstance(info, tf.contrib.graph_editor.TransformerInfo))
print(tf.contrib.graph_editor.reroute_ts([x], [other], can_modify=info._transformed_ops.values()), run([loss, twin]), run(tf.gradients(twin, x)))

elsewhere = tf.Graph()
graph.clear_collection("mine")
copied, info = tf.contrib.graph_editor.copy(view, elsewhere, "new", "net")
with tf.Session(graph=elsewhere) as sess:
    print(names(elsewhere.get_operations()), sess.run(info.transformed(loss), {"new/geph__x_0:0": [0, 0], "new/geph__other_0:0": [1, 1]}).tolist())

tf.reset_default_graph()
x, other = tf.constant([1.0, 2.0]), tf.constant([3.0, -1.0])
hidden = tf.tanh(x * other)
loss = tf.square(hidden)
looped = tf.while_loop(lambda n, y: n < 3, lambda n, y: (n + 1, y * x), (0, hidden))[1]
replaced = tf.contrib.graph_editor.graph_replace({"loss": loss, "looped": looped, "same": other}, {x: other / 4})
print(replaced["same"] is other, run([replaced["loss"], replaced["looped"]]))
difference = tf.abs(x) - tf.abs(other)
print(tf.contrib.graph_editor.swap_ts([x], [other], can_modify=ge.get_generating_ops(list(difference.op.inputs))), run(difference))
tf.contrib.graph_editor.add_control_inputs(difference.op, [loss.op, hidden.op])
tf.contrib.graph_editor.remove_control_inputs(difference.op, loss.op)
print(names(difference.op.control_inputs))
