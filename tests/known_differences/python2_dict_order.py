"""Python 2 kept a dict and a set in the order of their hashes."""
print {"b": 1, "a": 2, "c": 3}.keys()
