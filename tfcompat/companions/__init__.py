"""Published packages that carry on parts of TensorFlow 1, each loaded on first use."""
