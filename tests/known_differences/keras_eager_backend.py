"""Under eager execution, K.gradients and K.function with updates need a graph."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
K = tf.keras.backend
x, total = K.placeholder([1]), K.variable([0.])
try:
    with x.graph.as_default():
        slope = K.gradients(x * x, x)
        update = K.update_add(total, x)
    print(K.function([x], slope, updates=[update])([np.float32([3])])[0].tolist(), K.get_value(total).tolist())
except Exception as error:
    print("refused", type(error).__name__)
