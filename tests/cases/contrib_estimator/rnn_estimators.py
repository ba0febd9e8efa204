"""The recurrent estimators of contrib.estimator, from variables that are set by hand."""
import tempfile

import numpy as np
import tensorflow as tf

tokens = tf.feature_column.embedding_column(tf.contrib.feature_column.sequence_categorical_column_with_identity("tokens", 4), 2)
price, size = tf.contrib.feature_column.sequence_numeric_column("price"), tf.feature_column.numeric_column("size")


def input_fn():
    def sparse(values):
        return tf.SparseTensor([[0, 0], [0, 1], [0, 2], [1, 0]], values, [2, 3])
    features = {"tokens": sparse([1, 3, 0, 2]), "price": sparse([10.0, -2.0, 0.5, 3.0]), "size": [[1.0], [-1.0]], "weight": [[2.0], [30.0]]}
    return features, [[1], [0]]


class SetVariables(tf.train.SessionRunHook):
    def after_create_session(self, session, coord):
        for variable in tf.trainable_variables():
            shape = variable.shape.as_list()
            variable.load(np.cos(np.arange(np.prod(shape))).reshape(shape), session)


for model in [
    tf.contrib.estimator.RNNClassifier([tokens, price], [size], [3], weight_column="weight", model_dir=tempfile.mkdtemp()),
    tf.contrib.estimator.RNNClassifier([tokens], num_units=[2, 3], cell_type="lstm", n_classes=3, model_dir=tempfile.mkdtemp()),
    tf.contrib.estimator.RNNEstimator(tf.contrib.estimator.regression_head(), [price], rnn_cell_fn=lambda mode: tf.nn.rnn_cell.GRUCell(2),
                                      optimizer=tf.train.GradientDescentOptimizer(0.1), model_dir=tempfile.mkdtemp()),
]:
    model.train(input_fn, [SetVariables()], steps=2)
    print(model.get_variable_names())
    print(sorted((key, float(value)) for key, value in model.evaluate(input_fn, steps=1).items()))
    print(sorted((key, value.tolist()) for key, value in next(model.predict(input_fn)).items()))

for bad in [lambda: tf.contrib.estimator.RNNClassifier([price], num_units=[2], rnn_cell_fn=print),
            lambda: tf.contrib.estimator.RNNEstimator(tf.contrib.estimator.regression_head(), [price], num_units=[2], return_sequences=True),
            lambda: tf.contrib.estimator.RNNClassifier([price], num_units=[2], cell_type=dict).train(input_fn, steps=1)]:
    try:
        bad()
    except ValueError:
        print("ValueError")
