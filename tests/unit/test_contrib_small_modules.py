"""Small parts of tf.contrib for which 1.13.1 gives no reference on a CPU with today's `gast`."""

import sys
from operator import attrgetter

import pytest
import tensorflow as tf

from tfcompat import graph, versions
from tfcompat.backend import features, private
from tfcompat.errors import UnsupportedError

pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has the real thing")


def test_autograph_converts_loops_and_lists():
    @tf.contrib.autograph.do_not_convert()
    def half(n):
        return n // 2

    def steps(n):
        count = 0
        while n > 1:
            tf.contrib.autograph.set_loop_options(maximum_iterations=100)
            n = half(n) if tf.equal(n % 2, 0) else 3 * n + 1
            count += 1
        return count

    def squares(n):
        found = []
        tf.contrib.autograph.set_element_type(found, tf.int32)
        for at in tf.range(n):
            found.append(at * at)
        return tf.contrib.autograph.stack(found)

    with graph(), tf.Session() as sess:
        assert sess.run(tf.contrib.autograph.convert()(steps)(tf.constant(6))) == 8
        brief = tf.autograph.experimental.Verbosity.BRIEF
        converted = tf.contrib.autograph.to_graph(squares, experimental_verbose=brief)
        assert sess.run(converted(tf.constant(3))).tolist() == [0, 1, 4]
        listed = tf.contrib.autograph.tensor_list([tf.constant(1), tf.constant(2)])
        assert sess.run(tf.contrib.autograph.stack(listed, tf.int32)).tolist() == [1, 2]
    assert "while_stmt" in tf.contrib.autograph.to_code(steps)


@pytest.mark.parametrize("package", ["tfcompat.contrib.nn", "tensorflow_estimator.x", "tf_slim.x"])
def test_autograph_leaves_our_code_and_the_borrowed_packages_alone(package):
    config = private.autograph_config
    actions = [rule.get_action(type(sys)(package)) for rule in config.CONVERSION_RULES]
    assert config.Action.DO_NOT_CONVERT in actions


@pytest.mark.parametrize(
    "path, remedy",
    [
        ("autograph.converted_call", "to_graph"),
        ("cluster_resolver.SlurmClusterResolver", "of TensorFlow 2"),
        ("distribute.UpdateContext", "`update`"),
        ("eager.enable_remote_eager_execution", "connect_to_cluster"),
        ("eager.set_server_def", "connect_to_cluster"),
        ("keras.utils.squeeze_or_expand_dimensions", "tf.squeeze"),
        ("quantization.deprecated_endpoints", "tf.raw_ops"),
    ],
)
def test_a_name_whose_meaning_has_changed_is_refused(path, remedy):
    with pytest.raises(UnsupportedError, match=remedy):
        attrgetter(path)(tf.contrib)()


@pytest.mark.skipif(versions.loaded_release() < (2, 5), reason="no get_memory_info")
def test_memory_statistics_come_from_the_device_that_is_asked(monkeypatch):
    from tfcompat.contrib import memory_stats

    usage = {"GPU:1": {"current": 5, "peak": 8}}
    monkeypatch.setattr(memory_stats.root.config.experimental, "get_memory_info", usage.__getitem__)
    with graph(), tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as sess:
        with tf.device("/gpu:1"):
            counts = [tf.contrib.memory_stats.BytesInUse(), tf.contrib.memory_stats.MaxBytesInUse()]
        assert sess.run(counts) == [5, 8]
