"""What libraries were to Python 2. `tables` says which function serves which name."""
