"""Overlay modules, the import hook, the mode and the patch registry. No TensorFlow import."""
