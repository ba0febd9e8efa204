"""The rows of `tf.contrib.saved_model`."""

from tfcompat.names.rows import from_module

MOVED = from_module("contrib.saved_model", "tfcompat.contrib.saved_model", """
    load_keras_model save_keras_model
""")

ADVICE = {"contrib.saved_model": "Use the function of the same name in tf.saved_model."}
