"""The rows of `tf.contrib.predictor`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.predictor", "tfcompat.contrib.predictor", """
    from_contrib_estimator from_estimator from_saved_model
""")

MODULE_HOMES = {
    "contrib.predictor.core_estimator_predictor": "tfcompat.contrib.predictor",
    "contrib.predictor.predictor": "tfcompat.contrib.predictor",
    "contrib.predictor.saved_model_predictor": "tfcompat.contrib.predictor",
}

ADAPTED = {
    "contrib.predictor.from_saved_model": "tfcompat.removed_ops.importing:also_in_a_host",
}
