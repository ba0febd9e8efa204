"""Under eager execution, model_to_estimator takes a Keras optimizer, with today's slot names."""
import tensorflow as tf

tf.enable_eager_execution()
model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False, input_shape=[1], name="out")])
model.compile(tf.keras.optimizers.SGD(0.1, momentum=0.9), "mse")
try:
    estimator = tf.keras.estimator.model_to_estimator(model, model_dir="model")
    estimator.train(lambda: (tf.ones([2, 1]), tf.ones([2, 1])), steps=1)
    print(estimator.get_variable_names())
except AttributeError:
    print("failed")
