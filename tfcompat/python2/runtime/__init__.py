"""What translated code calls. `runtime/text.py` says how a `str` of Python 2 is held."""
