"""Under eager execution, a subclassed model has no inputs and outputs."""
import numpy as np
import tensorflow as tf

class Model(tf.keras.Model):
    def __init__(self):
        super(Model, self).__init__()
        self.dense = tf.keras.layers.Dense(1)

    def call(self, inputs):
        return self.dense(inputs)


tf.enable_eager_execution()
model = Model()
model.compile("sgd", "mse")
model.train_on_batch(np.ones([2, 1], "float32"), np.ones([2, 1], "float32"))
print(len(model.inputs or []), len(model.outputs or []))
