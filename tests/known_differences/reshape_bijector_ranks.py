"""The Reshape bijector reports the real ranks of its events."""
import tensorflow as tf

bijector = tf.contrib.distributions.bijectors.Reshape([2, 3], [6])
print(bijector.forward_min_event_ndims, bijector.inverse_min_event_ndims)
