"""A custom optimizer with get_updates needs a graph."""
import numpy as np
import tensorflow as tf

class Descent(tf.keras.optimizers.Optimizer):
    def get_updates(self, loss, params):
        return [tf.assign_sub(p, 0.1 * g) for p, g in zip(params, self.get_gradients(loss, params))]


tf.enable_eager_execution()
model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=[1])])
try:
    model.compile(Descent(), "mse")
    model.train_on_batch(np.ones([2, 1]), np.ones([2, 1]))
    print(model.get_weights()[0].item())
except (RuntimeError, ValueError) as error:
    print("refused", type(error).__name__)
