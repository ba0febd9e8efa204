"""A graph's definition may hold nodes that the live graph lacks."""
import tensorflow as tf

tf.parse_example(tf.placeholder(tf.string, [None]), {"n": tf.FixedLenFeature([], tf.int64)})
tf.einsum("ij,jk->ki", tf.ones([2, 2]), tf.ones([2, 2]))
graph = tf.get_default_graph()
print(len(graph.as_graph_def().node) == len(graph.get_operations()))
