"""Bad calls of tf.contrib's small modules, and the class of the error that each raises."""
import os
import tempfile
from unittest import mock

import tensorflow as tf
from tensorflow.contrib.testing.python.framework import util_test

contrib = tf.contrib


def exported():
    folder = os.path.join(tempfile.mkdtemp(dir="."), "model")
    with tf.Session() as session:
        x = tf.placeholder(tf.float32)
        tf.saved_model.simple_save(session, folder, {"x": x}, {"y": -x})
    return folder


def ranked(sampled, resampled, classes, strategy):
    return contrib.nn.rank_sampled_softmax_loss(None, None, None, None, sampled, resampled, classes, 1, None, 1.0, True, strategy)


def writer():
    return contrib.testing.FakeSummaryWriter("logs")


def installed_twice():
    contrib.testing.FakeSummaryWriter.install()
    try:
        contrib.testing.FakeSummaryWriter.install()
    finally:
        contrib.testing.FakeSummaryWriter.uninstall()


# Each line is both a call and its label.
CALLS = r"""
contrib.checkpoint.UniqueNameTracker().track(1, "one")
setattr(contrib.checkpoint.NumpyState(), "a", "text")
contrib.checkpoint.NumpyState().missing
contrib.data.sliding_window_batch(2, stride=1, window_shift=1)
contrib.data.reduce_dataset([1], None)
contrib.distribute.MirroredStrategy(["/cpu:0"], num_gpus=1)
contrib.lookup.string_to_index_table_from_tensor(tf.constant([1]))
contrib.nn.alpha_dropout(tf.ones([1]), 0.0)
ranked(5, 1, 4, "div")
ranked(2, 2, 4, "div")
ranked(2, 1, 4, "other")
contrib.predictor.from_saved_model(exported())({"z": 1.0})
contrib.predictor.from_saved_model(exported(), input_names={"x": "x:0"})
contrib.predictor.from_saved_model(exported(), "a", input_names={"x": "x:0"}, output_names={"y": "y:0"})
contrib.predictor.from_saved_model(exported(), tags="other")
contrib.tensorboard.plugins.projector.visualize_embeddings(mock.Mock(get_logdir=lambda: None), None)
contrib.testing.FakeSummaryWriter.uninstall()
writer().add_graph(None, graph_def=tf.GraphDef())
writer().add_graph(None, global_step=-1)
installed_twice()
util_test.assert_summary(["a"], {}, tf.Summary())
util_test.simple_values_from_events([tf.Event(summary={"value": [{"tag": "a"}]})], ["a"])
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
