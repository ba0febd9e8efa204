"""Under eager execution, an optimizer counts its step after it has used the count."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
optimizer = tf.keras.optimizers.SGD(0.1, decay=1.)
model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=[1])])
try:
    model.compile(optimizer, "mse")
    model.train_on_batch(np.ones([2, 1]), np.ones([2, 1]))
    print(model.get_weights()[0].item())
except ValueError:
    print("refused")
