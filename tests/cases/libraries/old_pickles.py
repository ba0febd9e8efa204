"""Pickles as 1.13.1 wrote them name its private modules."""
import pickle

import tensorflow as tf

for module, name, public in [
    ("layers.core", "dense", tf.layers.dense), ("ops.rnn_cell_impl", "GRUCell", tf.nn.rnn_cell.GRUCell),
    ("framework.tensor_shape", "TensorShapeV1", tf.TensorShape), ("keras.optimizers", "Adam", tf.keras.optimizers.Adam),
    ("ops.rnn_cell_impl", "LSTMStateTuple", tf.nn.rnn_cell.LSTMStateTuple), ("ops.gen_nn_ops", "relu", tf.nn.relu),
]:
    with open("settings", "wb") as file:
        file.write(("ctensorflow.python.%s\n%s\n." % (module, name)).encode())
    with open("settings", "rb") as file:
        print(name, pickle.load(file, encoding="latin1") is public, pickle.loads(pickle.dumps(public)) is public)
for path in ["tensorflow.contrib.training.python.training.hparam\nHParams", "tensorflow_estimator.python.estimator.model_fn\nModeKeys"]:
    print(pickle.loads(("c%s\n." % path).encode()) in (tf.contrib.training.HParams, tf.estimator.ModeKeys))
print(pickle.loads(pickle.dumps([tf.float32, tf.TensorShape([None, 2]).as_list(), tf.nn.rnn_cell.LSTMStateTuple(1, 2)])))
