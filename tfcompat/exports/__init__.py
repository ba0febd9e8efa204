"""Writes a program's graphs in the ops that both 1.13.1 and today's TensorFlow have."""
