"""VectorDeterministic gives its event shape as a vector, where 1.13.1 could give a scalar."""
import tensorflow as tf

loc = tf.placeholder_with_default([1., 2.], [None])
print(tf.Session().run(tf.contrib.distributions.VectorDeterministic(loc).event_shape_tensor()).tolist())
