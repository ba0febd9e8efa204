"""There is one type of integer."""
print [10L], isinstance(1, long)
