"""Runs a program's own files with Python 2.7's meaning. Nothing imports this without the flag.

`source/` translates a file, `runtime/` holds what the translation calls, and `modules/` adapts the
standard library and other packages.
"""
