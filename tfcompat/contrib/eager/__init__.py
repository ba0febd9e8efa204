"""The parts of `tf.contrib.eager` that did not move into TensorFlow 2."""
