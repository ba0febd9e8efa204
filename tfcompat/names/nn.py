"""The rows of `tf.nn`."""

from tfcompat.names.rows import from_module

MOVED = from_module("nn", "tfcompat.adapters.moments", "moments")
