"""What to do about each breakage that both a traceback's hint and `check` can recognise."""

ARRAY_METHODS = (
    "NumPy 2 removed this method. Use np.ptp(a), a[index] = value, or "
    "a.view(a.dtype.newbyteorder())."
)
ELEMENT_METHODS = "Python 3.9 removed this method. Use list(element), or element.iter()."
MODE_U = "Python 3.11 removed the mode 'U'. Leave it out: it is the default."
RAGGED = "NumPy no longer makes an array of rows of unequal length by itself. Pass dtype=object."
TOSTRING = "tostring() has been removed. Call tobytes(), which does the same."
