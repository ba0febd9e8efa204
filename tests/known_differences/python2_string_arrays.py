"""NumPy held a list of str as bytes."""
import numpy as np
words = np.array(["ab"])
print words.dtype, len(words.tobytes())
