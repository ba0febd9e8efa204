"""NumPy gave several arrays as a list, which programs append to, and took `interpolation`."""
import numpy as np
import tensorflow as tf

grid = np.meshgrid([0, 1], [2, 3])
grid.append(np.ones((2, 2), int))
print(tf.Session().run(tf.stack(grid)).tolist())
several = np.broadcast_arrays(1, [2, 3]), np.gradient(np.eye(2)), np.atleast_1d(1, 2), np.atleast_2d(1)
print([type(each).__name__ for each in several])
print(int(np.percentile([1, 2, 4, 8], 50, interpolation="higher")))
