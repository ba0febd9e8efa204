"""This folder is on the `PYTHONPATH` of a legacy program's children."""
