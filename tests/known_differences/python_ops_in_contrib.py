"""bipartite_match calls Python, so a graph that holds it cannot be exported."""
import tensorflow as tf

tf.contrib.image.bipartite_match(tf.ones([2, 2]), 2)
print(any("PyFunc" in op.type for op in tf.get_default_graph().get_operations()))
