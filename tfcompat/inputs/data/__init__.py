"""`tf.data`: datasets, their options and iterators, and the fusing of a map with its batch."""
