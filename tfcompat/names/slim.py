"""The parts of tf.contrib that tf-slim carries on."""
