"""In 1.13.1, fit and train_on_batch each had their own momentum."""
import numpy as np
import tensorflow as tf

model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=[1])])
model.compile(tf.keras.optimizers.SGD(0.1, momentum=0.9), "mse")
ones = np.ones([2, 1])
model.fit(ones, ones, verbose=0)
model.train_on_batch(ones, ones)
print(model.get_weights()[0].item())
