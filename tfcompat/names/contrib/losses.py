"""`tf.contrib.losses`, most of which the tf-slim package carries on."""

MODULE_HOMES = {
    "contrib.losses": "tf_slim.losses.loss_ops",
    "contrib.losses.python.losses.loss_ops": "tf_slim.losses.loss_ops",
    "contrib.losses.metric_learning": "tf_slim.losses.metric_learning",
    "contrib.losses.python.metric_learning.metric_loss_ops": "tf_slim.losses.metric_learning",
}

ADVICE = {
    "contrib.losses": "The tf-slim package does not have it either.",
}
