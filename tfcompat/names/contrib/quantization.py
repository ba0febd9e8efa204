"""The rows of `tf.contrib.quantization`."""

# TensorFlow 2 has kept the spelling, with other parameters or another meaning.
REFUSED = {"contrib.quantization.deprecated_endpoints"}

ADVICE = {
    "contrib.quantization": "Use the op of the same name in tf, tf.nn or tf.raw_ops.",
}
