"""`tf.contrib.estimator`, and the parts of `tf.contrib.learn` that drive a core estimator."""
