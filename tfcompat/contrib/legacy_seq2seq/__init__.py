"""`tf.contrib.legacy_seq2seq`: unrolled models over lists of time steps."""
