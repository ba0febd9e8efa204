"""The rows of `tf.contrib.autograph`."""

# The view would find this by itself. With a row, the module counts as supported.
ALIASES = {
    "contrib.autograph.convert": "python.autograph.impl.api.convert",
}

# TensorFlow 2 has kept the spelling, with other parameters or another meaning.
REFUSED = {"contrib.autograph.ConversionOptions", "contrib.autograph.converted_call"}

ADVICE = {
    "contrib.autograph": "Use tf.contrib.autograph.convert, or tf.autograph.to_graph.",
}
