"""A graph that is built today holds ops that 1.13.1 cannot load."""
import tensorflow as tf

tf.parse_example(tf.placeholder(tf.string, [None]), {"n": tf.FixedLenFeature([], tf.int64)})
print([node.op for node in tf.get_default_graph().as_graph_def().node if "Parse" in node.op])
