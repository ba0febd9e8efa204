"""In 1.13.1 random_jpeg_quality reseeded NumPy."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.image.random_jpeg_quality(tf.zeros([8, 8, 3]), 20, 80, seed=1)
print(np.random.rand())
