"""The scores of `tf.contrib.gan.eval`."""
