"""The smaller parts of tf.contrib, most of which moved into TensorFlow."""
