"""model_to_estimator reports more metrics for a model with several outputs."""
import tensorflow as tf

x = tf.keras.Input([1], name="x")
model = tf.keras.Model(x, [tf.keras.layers.Dense(1, name=name)(x) for name in "ab"])
model.compile("sgd", "mse", ["mae"])
estimator = tf.keras.estimator.model_to_estimator(model, model_dir="model")
examples = lambda: ({"x": tf.ones([2, 1])}, {"a": tf.ones([2, 1]), "b": tf.ones([2, 1])})
estimator.train(examples, steps=1)
print(sorted(estimator.evaluate(examples, steps=1)))
