"""On a release that has lost a private name, only the feature that needs it is switched off."""

import pytest

from tests.support.programs import output, python
from tfcompat.backend import features

PROGRAM = """
import sys
from tfcompat import versions
from tfcompat.backend.private_homes import HOMES

versions.NEWEST_KNOWN = (1, 0)
HOMES.update(dict.fromkeys(sys.argv[1:], "moved_away:name"))
import tfcompat
tfcompat.install("graph")
import tensorflow as tf

def queue():
    number = tf.train.range_input_producer(64, shuffle=False, capacity=64).dequeue()
    return tf.train.batch([number + 1], 2, capacity=64)

def dataset():
    numbers = tf.data.Dataset.range(64).map(lambda n: n + 1).batch(16)
    return numbers.make_one_shot_iterator().get_next()

def table():
    return tf.contrib.lookup.index_table_from_tensor(["a", "b"]).lookup(tf.constant("b"))

for feature in (lambda: tf.cast(tf.constant([1.0]), tf.uint8), queue, dataset, table):
    try:
        with tf.Graph().as_default():
            result = feature()
            with tf.train.MonitoredSession() as session:
                print(session.run(result).ravel()[0])
    except tfcompat.errors.UnsupportedError as error:
        print(error)
"""
# The features above cannot do without these. Every other name is taken away.
ESSENTIAL = """
    AnyVariable EagerTensor SymbolicTensor constant_value context data_nest dataset_ops nest ops
    deprecation disable_v2_behavior getfullargspec unwrap_decorators
    BaseSession Optional OptionalImpl OwnedIterator default_graph_stack
""".split()


@pytest.mark.skipif(features.HAS_CONTRIB, reason="contrib's tables are TensorFlow's own")
def test_a_program_runs_without_the_names_that_it_does_not_need(script, tmp_path):
    from tfcompat.backend.private_homes import HOMES

    done = python(script(PROGRAM), *(set(HOMES) - set(ESSENTIAL)), cwd=tmp_path)
    *working, refused = output(done).splitlines()
    assert working == ["1", "1", "1"]
    assert "needs tensorflow.python.moved_away.name" in refused and "Upgrade tfcompat" in refused
    assert "switched off one repair" in done.stderr and "Traceback" not in done.stderr


def test_a_missing_essential_is_named(script, tmp_path):
    done = python(script(PROGRAM), "nest", cwd=tmp_path)
    assert (
        "PrivateNameMissingError: This feature of tfcompat needs tensorflow.python" in done.stderr
    )
