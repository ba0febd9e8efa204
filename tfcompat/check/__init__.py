"""`tfcompat check` and `tfcompat doctor`. Nothing here imports TensorFlow or a user's code."""
