"""`tf.contrib.estimator`: heads, extenders and more canned estimators."""
