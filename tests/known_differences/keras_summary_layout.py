"""A model's summary has today's layout."""
import tensorflow as tf

tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=[2], name="out")]).summary()
