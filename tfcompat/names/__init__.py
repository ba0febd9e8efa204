"""Tables of old names and where they live now. Nothing here imports TensorFlow."""
