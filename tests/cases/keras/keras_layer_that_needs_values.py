"""Under eager execution, a layer that reads its input's values runs in a Keras model."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()


class ByLargest(tf.keras.layers.Layer):
    def call(self, inputs):
        return inputs / float(inputs.numpy().max())

    def compute_output_shape(self, input_shape):
        return input_shape


model = tf.keras.Sequential([ByLargest(input_shape=(1,))])
print(model.output_shape, model.predict(np.array([[1.0], [4.0]], "float32")).tolist())
