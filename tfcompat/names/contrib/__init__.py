"""The rows of `tf.contrib.X` are in `X.py`, and `tables` finds each file here by itself.

A row for `python...` is here when the contrib name was only another name for that object.
"""
