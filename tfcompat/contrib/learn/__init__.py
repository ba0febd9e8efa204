"""The parts of `tf.contrib.learn` that we implement."""
