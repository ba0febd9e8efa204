"""Changes to TensorFlow's own objects. A TF2 host gets none of them."""
