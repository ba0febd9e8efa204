"""The rows of `tf.contrib.keras`."""

# TensorFlow 2 has kept the spelling, with other parameters or another meaning.
REFUSED = {"contrib.keras.utils.squeeze_or_expand_dimensions"}

ADVICE = {
    "contrib.keras.utils.squeeze_or_expand_dimensions": "Use tf.squeeze or tf.expand_dims.",
}
