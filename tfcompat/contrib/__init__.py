"""The parts of `tf.contrib` that we implement. Files follow the old names."""
