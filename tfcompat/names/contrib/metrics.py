"""`tf.contrib.metrics`, most of which the tf-slim package carries on."""

from tfcompat.names.rows import namesakes

ALIASES = {
    "contrib.metrics.confusion_matrix": "confusion_matrix",
}

MODULE_HOMES = {
    "contrib.metrics": "tf_slim.metrics",
    **namesakes("contrib.metrics.python.ops", "tf_slim.metrics", "histogram_ops metric_ops"),
}

ADVICE = {
    "contrib.metrics": "The tf-slim package does not have it either.",
}
