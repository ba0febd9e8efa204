"""Which moving statistics change under eager execution, when a layer or a whole model is frozen."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
keras, L = tf.keras, tf.keras.layers
x = np.arange(8, dtype="float32").reshape(4, 2)

for frozen in ["layer", "inner", "model"]:
    for way in ["before compile", "after compile", "run_eagerly", "call"]:
        layer = L.BatchNormalization(momentum=0.5, input_shape=[2])
        inner = keras.Sequential([layer])
        model = keras.Sequential([inner, L.Dense(1, kernel_initializer="ones")])
        target = dict(layer=layer, inner=inner, model=model)[frozen]
        target.trainable = way == "after compile"
        if way == "call":
            model(tf.constant(x), training=True)
        else:
            optimizer = tf.train.GradientDescentOptimizer(0.0)
            model.compile(optimizer, "mse", run_eagerly=way == "run_eagerly")
            target.trainable = False
            model.fit(x, np.zeros(4), verbose=0)
            model.train_on_batch(x, np.zeros(4))
        print(frozen, way, np.round(layer.moving_mean.numpy(), 3).tolist())
