"""The feature columns of `contrib.layers`, which `tf.feature_column` and estimators accept too.

A model orders its columns by their printed form, so the classes and their fields keep the names
that they had. Any other order would scramble the weights of a checkpoint.
"""
