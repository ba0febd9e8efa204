"""`tf.contrib.training`, apart from the training and evaluation loops, which tf-slim has."""
