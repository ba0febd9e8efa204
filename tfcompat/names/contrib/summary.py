"""The rows of `tf.contrib.summary`."""

MOVED = {
    "python.ops.summary_ops_v2.flush":
        "tensorflow.python.ops.summary_ops_v2:legacy_raw_flush"
        "|tensorflow.python.ops.summary_ops_v2:flush",
    "python.ops.summary_ops_v2.graph":
        "tensorflow.python.ops.summary_ops_v2:graph_v1|tensorflow.python.ops.summary_ops_v2:graph",
    "python.ops.summary_ops_v2.should_record_summaries":
        "tensorflow.python.ops.summary_ops_v2:_legacy_contrib_should_record_summaries"
        "|tensorflow.python.ops.summary_ops_v2:should_record_summaries",
}

# The view would find this by itself. With a row, the module counts as supported.
ALIASES = {
    "contrib.summary.scalar": "python.ops.summary_ops_v2.scalar",
}

ADVICE = {
    "contrib.summary.create_db_writer": "Use create_file_writer.",
}
