"""The optimizers of `tf.contrib.opt` that need no parameter server."""
