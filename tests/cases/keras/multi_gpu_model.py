"""multi_gpu_model refuses absent GPUs. With a session that claims two, the CPU runs the copies."""
import types

import numpy as np
import tensorflow as tf


class Claiming(tf.Session):
    def list_devices(self):
        return [types.SimpleNamespace(name="/device:" + name) for name in ("CPU:0", "GPU:0", "GPU:1")]


tf.keras.backend.set_session(Claiming(config=tf.ConfigProto(allow_soft_placement=True)))
left, right = tf.keras.Input([2]), tf.keras.Input([2])
shared = tf.keras.layers.Dense(1, kernel_initializer="ones", name="shared")
model = tf.keras.Model([left, right], [shared(left), tf.keras.layers.add([left, right], name="sum")])
for gpus in (1, [0], 64):
    try:
        tf.keras.utils.multi_gpu_model(model, gpus)
    except ValueError:
        print("ValueError")

data = np.arange(10.0).reshape(5, 2) / 10
for parallel in (tf.keras.utils.multi_gpu_model(model, 2), tf.keras.utils.multi_gpu_model(model, [1, 0], False, True)):
    parallel.compile(tf.train.GradientDescentOptimizer(0.1), {"shared": "mse", "sum": "mae"})
    print(parallel.output_names, parallel.output_shape, [float(each) for each in parallel.train_on_batch([data, data], [data[:, :1], data])])
    print([each.tolist() for each in parallel.predict([data, -data])], shared.get_weights()[0].tolist())
