"""tfdbg's hooks, sessions and watches, with the parameters that they have since lost."""
import glob
import socket
import tempfile

import tensorflow as tf
from tensorflow.python import debug as tf_debug

x = tf.placeholder(tf.float32, name="x")
y = tf.square(tf.negative(x, name="minus"), name="squared")


def watch(fetches, feeds):
    return tf_debug.WatchOptions(debug_ops="DebugIdentity", node_name_regex_whitelist="squared")


def dumped(root):
    dump = tf_debug.DebugDumpDir(glob.glob(root + "/run_*")[0], validate=False)
    return [(each.node_name, float(each.get_tensor())) for each in dump.dumped_tensor_data]


root = tempfile.mkdtemp()
with tf.train.MonitoredSession(hooks=[tf_debug.DumpingDebugHook(root, watch, log_usage=False)]) as sess:
    print(float(sess.run(y, {x: 3})), dumped(root))
root = tempfile.mkdtemp()
sess = tf_debug.DumpingDebugWrapperSession(tf.Session(), root, watch, None, None, False)
print(float(sess.run(y, {x: 4})), dumped(root))

for add, lists in [(tf_debug.watch_graph, dict(op_type_regex_whitelist="Neg")),
                   (tf_debug.watch_graph_with_blacklists, dict(node_name_regex_blacklist="[^s]"))]:
    options = tf.RunOptions()
    add(options, y.graph, debug_urls="file://" + root, **lists)
    print([each.node_name for each in options.debug_options.debug_tensor_watch_opts if each.node_name])

# These wait for a terminal or a server once they run, so they are only made.
held = socket.socket()
held.bind(("127.0.0.1", 0))
address = "%s:%d" % held.getsockname()
for hook in [tf_debug.LocalCLIDebugHook(ui_type="curses"),
             tf_debug.GrpcDebugHook(address, log_usage=False),
             tf_debug.TensorBoardDebugHook(address, log_usage=False)]:
    print(type(hook).__name__, isinstance(hook, tf.train.SessionRunHook))
for sess in [tf_debug.LocalCLIDebugWrapperSession(tf.Session(), root + "/cli", False, "readline"),
             tf_debug.GrpcDebugWrapperSession(tf.Session(), address, log_usage=False),
             tf_debug.TensorBoardDebugWrapperSession(tf.Session(), address, log_usage=False)]:
    print(type(sess).__name__, sess.graph is y.graph)
