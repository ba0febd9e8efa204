"""model_to_estimator keeps a Keras model's weights, loss and metric names."""
import numpy as np
import tensorflow as tf

X = np.random.RandomState(0).randn(6, 2).astype("float32")
Y = (X[:, :1] > 0.5).astype("float32")


def rounded(values):
    return np.round(np.asarray(values, np.float64), 4).tolist()


def rows():
    return tf.data.Dataset.from_tensor_slices(({"x": X}, Y)).batch(4)


for optimizer, metrics in (("adam", ["accuracy", "mae"]), (tf.train.AdamOptimizer(0.1), ["acc", tf.keras.metrics.mean_squared_error])):
    tf.keras.backend.clear_session()
    x = tf.keras.Input([2], name="x")
    model = tf.keras.Model(x, tf.keras.layers.Dense(1, activation="sigmoid", name="top")(x))
    model.compile(optimizer, "binary_crossentropy", metrics=metrics)
    model.set_weights([np.array([[0.5], [-1.0]]), np.array([0.1])])
    estimator = tf.keras.estimator.model_to_estimator(model)
    scores = estimator.train(rows, steps=2).evaluate(rows)
    print([(name, rounded(scores[name])) for name in sorted(scores)])
    # Keras's own optimizers name their variables differently under eager execution.
    print([name for name in estimator.get_variable_names() if optimizer != "adam" or name.startswith("top")])
    print([rounded(row["top"]) for row in estimator.predict(rows)])
