"""Bad calls of tf.contrib.estimator, and the class of the error that each raises."""
import tensorflow as tf

est, fc = tf.contrib.estimator, tf.feature_column


def head(name=None):
    return est.multi_label_head(2, name=name)


def predicts(predictions):
    return tf.estimator.Estimator(lambda features, mode: tf.estimator.EstimatorSpec(mode, predictions), "model")


def forward(predictions, key, features):
    return est.forward_features(predicts(predictions), key).model_fn(features, None, "infer", None)


def steps():
    return [tf.contrib.feature_column.sequence_numeric_column("x")]


# Each line is both a call and its label.
CALLS = r"""
est.forward_features(predicts(None), 1)
forward(tf.ones([1]), "x", {"x": tf.ones([1])})
forward({"y": tf.ones([1])}, "z", {"x": tf.ones([1])})
forward({"x": tf.ones([1])}, "x", {"x": tf.ones([1])})
forward({"y": tf.ones([1])}, "x", {"x": tf.sparse_placeholder(tf.float32)})
est.multi_label_head(1)
est.multi_label_head(2, thresholds=[1.0])
est.multi_label_head(2, label_vocabulary=["a"])
est.multi_label_head(2, loss_reduction="none")
est.multi_label_head(2, classes_for_class_based_metrics=[2])
head().create_estimator_spec({}, "train", tf.ones([1, 2]), tf.ones([1, 2], tf.int64))
head().create_loss({}, "eval", tf.ones([1, 2]), None)
head().create_loss({}, "eval", tf.ones([1, 2]), tf.sparse_placeholder(tf.float32))
est.multi_head([])
est.multi_head([head()])
est.multi_head([head("a")], [1.0, 2.0])
est.RNNEstimator(head(), steps(), num_units=[2], rnn_cell_fn=lambda mode: None)
est.RNNEstimator(head(), steps(), num_units=[2], return_sequences=True)
est.RNNEstimator(head(), steps(), num_units=[2]).model_fn(tf.ones([1]), None, "infer", None)
est.replicate_model_fn(None, "none")
tf.contrib.feature_column.sequence_input_layer({}, [])
tf.contrib.feature_column.sequence_input_layer({}, [fc.numeric_column("x")])
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
