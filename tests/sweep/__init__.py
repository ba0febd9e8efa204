"""Calls the public functions, and compares what they give with what TensorFlow 1.13.1 gave."""
