"""Translates Python 2 into a syntax tree of Python 3 that has the same line numbers."""
