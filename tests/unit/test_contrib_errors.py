"""Bad calls of tf.contrib that 1.13.1 let through, or on which it failed only by accident.

The calls for which 1.13.1 is the reference are in `tests/cases/contrib*/bad_arguments.py`.
"""

import gzip
from pathlib import Path

import pytest
import tensorflow as tf

from tfcompat.backend import features
from tfcompat.errors import UnsupportedError

pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has the real thing")


def datasets():
    return tf.contrib.learn.datasets


def written(content):
    Path("data").write_bytes(content)
    return "data"


def labels_from(content):
    with open(written(content), "rb") as file:
        datasets().mnist.extract_labels(file)


def labels_without_names():
    head = tf.contrib.estimator.multi_head([tf.contrib.estimator.multi_label_head(2, name="a")])
    head.create_estimator_spec({}, "eval", tf.ones([1, 2]), tf.ones([1, 2]))


def context_as_a_list():
    sequences, states = {"s": tf.ones([2])}, {"h": tf.ones([1])}
    tf.contrib.training.SequenceQueueingStateSaver(2, 1, 2, "key", sequences, [], states)


def unknown_signature():
    with tf.Session() as session:
        x = tf.placeholder(tf.float32)
        tf.saved_model.simple_save(session, "model", {"x": x}, {"y": -x})
    tf.contrib.predictor.from_saved_model("model", "other")


def two_open_sizes():
    normal = tf.distributions.Normal([0.0, 0.0], 1.0)
    tf.contrib.distributions.BatchReshape(normal, [-1, -1])


def unknown_cell_type():
    head = tf.contrib.estimator.multi_label_head(2)
    columns = [tf.contrib.feature_column.sequence_numeric_column("x")]
    estimator = tf.contrib.estimator.RNNEstimator(head, columns, None, [2], "other")
    steps = {"x": tf.sparse_placeholder(tf.float32, [None, None])}
    estimator.model_fn(steps, None, "infer", estimator.config)


def fused_backwards():
    last = tf.negative(tf.negative(tf.constant(1.0, name="a"), name="b"), name="c")
    tf.contrib.framework.fuse_op(last.graph.as_graph_def(), ["c"], ["b"], [1], False, "f", "F")


def two_metrics_of_one_name():
    from tensorflow.contrib.eager.python.evaluator import Evaluator

    evaluator = Evaluator(None)
    for _ in range(2):
        evaluator.track_metric(tf.contrib.eager.metrics.Mean("a"))


def probability_fn_as_text():
    from tensorflow.contrib.seq2seq.python.ops.attention_wrapper import _BaseAttentionMechanism

    _BaseAttentionMechanism(None, tf.ones([1, 3, 2]), "softmax")


# The words that name the cause, the class of the error, and the call.
REFUSALS = [
    (
        "skips the input projection",
        UnsupportedError,
        lambda: tf.contrib.cudnn_rnn.CudnnGRU(1, 2, "skip_input")(tf.ones([1, 1, 2])),
    ),
    ("no copy of iris.csv", UnsupportedError, lambda: datasets().base.load_iris()),
    (
        "no copy of the sample texts",
        UnsupportedError,
        lambda: datasets().text_datasets.load_dbpedia(test_with_fake_data=True),
    ),
    (
        "line 2: expected 3 columns",
        ValueError,
        lambda: datasets().base.load_csv_without_header(written(b"1,2,3\n1,2\n"), int, float),
    ),
    (
        "declares .* features, but has",
        ValueError,
        lambda: datasets().base.load_csv_with_header(written(b"1,1\n1,2\n3,4\n"), int, float),
    ),
    ("not a whole gzip file", OSError, lambda: labels_from(b"not compressed")),
    (
        "too short for its declared shape",
        ValueError,
        lambda: labels_from(gzip.compress(bytes([0, 0, 8, 1, 0, 0, 0, 9]))),
    ),
    ("labels must be a dict", ValueError, labels_without_names),
    ("`input_context` must be a dictionary", TypeError, context_as_a_list),
    ("no signature 'other'", ValueError, unknown_signature),
    ("only one can be left open", ValueError, two_open_sizes),
    ("cell_type must be an RNNCell class", ValueError, unknown_cell_type),
    ("not among `input_nodes`", TypeError, fused_backwards),
    ("another metric named 'a'", ValueError, two_metrics_of_one_name),
    ("`probability_fn` must be callable", TypeError, probability_fn_as_text),
]


@pytest.mark.parametrize("cause, error, call", REFUSALS, ids=[row[0] for row in REFUSALS])
def test_the_error_names_its_cause(cause, error, call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with tf.Graph().as_default(), pytest.raises(error, match=cause):
        call()
