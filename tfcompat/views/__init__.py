"""Turns the tables in `names` into the two namespaces, and switches the process's mode."""
