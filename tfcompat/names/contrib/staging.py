"""The rows of `tf.contrib.staging`."""

# The view would find this by itself. With a row, the module counts as supported.
ALIASES = {
    "contrib.staging.StagingArea": "python.ops.data_flow_ops.StagingArea",
}
