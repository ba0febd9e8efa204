"""The rows of `tf.contrib.deprecated`."""

# The view would find this by itself. With a row, the module counts as supported.
ALIASES = {
    "contrib.deprecated.scalar_summary": "python.ops.logging_ops.scalar_summary",
}
