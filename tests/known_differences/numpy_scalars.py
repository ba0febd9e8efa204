"""A line that has seen a thousand plain numbers in one loop keeps NumPy 2's rules for that loop."""
import numpy as np

total = 0
for value in [0] * 5000 + [np.uint8(200)] * 2:
    total += value
print(total)
