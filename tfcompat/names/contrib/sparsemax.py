"""The rows of `tf.contrib.sparsemax`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.sparsemax", "tfcompat.contrib.sparsemax", "sparsemax sparsemax_loss")
