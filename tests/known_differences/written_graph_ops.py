"""An op that has no form for both 1.13.1 and today's TensorFlow is written as it is today."""
import tensorflow as tf

tf.data.experimental.RandomDataset(1).make_initializable_iterator()
print([node.op for node in tf.get_default_graph().as_graph_def().node if "Dataset" in node.op][:1])
