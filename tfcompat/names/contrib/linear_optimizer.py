"""The rows of `tf.contrib.linear_optimizer`."""

from tfcompat.names.rows import from_module

MOVED = from_module(
    "contrib.linear_optimizer", "tfcompat.contrib.linear_optimizer", "SDCAOptimizer"
)

ADVICE = {
    "contrib.linear_optimizer": "Give an SDCAOptimizer to a linear estimator of tf.contrib.learn.",
}
