"""`tf.contrib.graph_editor`: selecting, copying and rewiring the ops of a graph."""
