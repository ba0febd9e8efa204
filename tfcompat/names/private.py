"""Private names that TensorFlow 2 has moved or dropped."""
