"""`tfcompat check`. Nothing here imports TensorFlow or a user's code."""
