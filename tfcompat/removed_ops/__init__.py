"""Loads graphs that hold ops which TensorFlow 2 no longer registers."""
