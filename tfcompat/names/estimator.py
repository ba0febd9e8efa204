"""Estimators, and the parts of tf.contrib that serve them."""
