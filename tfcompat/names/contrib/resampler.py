"""The rows of `tf.contrib.resampler`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.resampler", "tfcompat.contrib.resampler", "resampler")
