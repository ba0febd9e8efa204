"""`tf.contrib.rnn`: the cells and stacks that never moved into the core."""
