"""The rows of `tf.contrib.util`."""

# The view would find this by itself. With a row, the module counts as supported.
ALIASES = {
    "contrib.util.constant_value": "python.framework.tensor_util.constant_value",
}
