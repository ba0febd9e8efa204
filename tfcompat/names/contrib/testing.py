"""The rows of `tf.contrib.testing`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.testing", "tfcompat.contrib.testing", """
    FakeSummaryWriter assert_summary latest_event_file latest_events latest_summaries
    simple_values_from_events to_summary_proto
""")

ALIASES = {
    "contrib.testing.python.framework.util_test": "contrib.testing",
}
