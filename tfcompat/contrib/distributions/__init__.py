"""`tf.contrib.distributions`, built on the base classes that `tf.distributions` still has."""
