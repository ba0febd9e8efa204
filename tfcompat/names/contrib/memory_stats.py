"""The rows of `tf.contrib.memory_stats`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.memory_stats", "tfcompat.contrib.memory_stats", """
    BytesInUse MaxBytesInUse
""")

ADVICE = {
    "contrib.memory_stats": "Use tf.config.experimental.get_memory_info of TensorFlow 2.",
}
