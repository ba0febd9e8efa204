"""What a reference from 1.13.1 cannot show about estimators: refusals, hosts and TPU workers."""

import json

import numpy as np
import pytest
import tensorflow as tf

from tests.support.programs import output, python
from tfcompat import graph, versions
from tfcompat.backend import features, private
from tfcompat.errors import UnsupportedError

RELEASE = versions.loaded_release()
pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has the real thing")

LINE = """
    def model_fn(features, labels, mode):
        weight, step = tf.get_variable("w", initializer=0.0), tf.train.get_global_step()
        loss = tf.losses.mean_squared_error(labels, features * weight)
        train_op = tf.train.GradientDescentOptimizer(0.25).minimize(loss, step)
        return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train_op)

    def from_a_queue():
        x, = tf.train.slice_input_producer([[1.0] * 4], 1)
        return tuple(tf.train.batch([x, x * 2], 2))

    def from_a_dataset():
        return tf.data.Dataset.from_tensors(1.0).map(lambda x: (x, x * 2)).repeat(2)

    for inputs in from_a_queue, from_a_dataset:
        print(tf.estimator.Estimator(model_fn).train(inputs).get_variable_value("w"))
    print(tf.executing_eagerly())
"""


def test_an_estimator_trains_in_a_program_that_enables_eager_execution(script, command, tmp_path):
    program = script("\n    import tensorflow as tf\n    tf.enable_eager_execution()\n" + LINE)
    assert output(command("run", program, cwd=tmp_path)) == "1.5\n1.5\nTrue\n"


def test_an_estimator_trains_in_a_tf2_host_with_no_import_hook(script, tmp_path):
    program = script("\n    import tensorflow\n    import tfcompat.v1 as tf\n" + LINE)
    assert output(python(program, cwd=tmp_path)) == "1.5\n1.5\nTrue\n"


def test_an_estimator_with_a_keras_rnn_trains_inside_a_block(script, tmp_path):
    program = script("""
        import tensorflow, tfcompat
        import tfcompat.v1 as tf

        def model_fn(features, mode):
            total = tf.keras.layers.SimpleRNN(
                1, None, False, kernel_initializer="ones", recurrent_initializer="ones"
            )(features)
            step = tf.train.get_global_step()
            train_op = tf.train.GradientDescentOptimizer(0.25).minimize(total, step)
            return tf.estimator.EstimatorSpec(mode, loss=total, train_op=train_op)

        with tfcompat.graph():
            model = tf.estimator.Estimator(model_fn).train(lambda: tf.ones([1, 3, 1]), steps=1)
        print(model.get_variable_value("simple_rnn/kernel"), tf.executing_eagerly())
    """)
    assert output(python(program, cwd=tmp_path)) == "[[0.25]] True\n"


def test_a_direct_import_gets_the_old_prediction_keys(script, command, tmp_path):
    program = script("""
        from tensorflow_estimator.python.estimator.canned import baseline
        import tensorflow as tf

        rows = baseline.BaselineClassifier(n_classes=3).predict(lambda: {"x": tf.ones([1])})
        print(*sorted(next(rows)))
    """)
    printed = output(command("run", program, cwd=tmp_path))
    assert printed == "class_ids classes logits probabilities\n"


@pytest.mark.skipif(RELEASE < (2, 16), reason="the distribute coordinator is still there")
def test_a_strategy_across_tasks_is_refused(monkeypatch):
    cluster = {"worker": ["127.0.0.1:1", "127.0.0.1:2"]}
    described = {"cluster": cluster, "task": {"type": "worker", "index": 0}}
    monkeypatch.setenv("TF_CONFIG", json.dumps(described))
    with pytest.raises(UnsupportedError, match="train_distribute"):
        tf.estimator.RunConfig(train_distribute=tf.contrib.distribute.OneDeviceStrategy("/cpu:0"))


@pytest.mark.skipif(RELEASE < (2, 9), reason="the kernels are still there")
def test_boosted_trees_are_refused():
    with pytest.raises(UnsupportedError, match="ydf"):
        tf.estimator.BoostedTreesClassifier([], 1)


def test_a_tpu_resolver_needs_a_name(monkeypatch):
    for name in ("TPU_NAME", "KUBE_GOOGLE_CLOUD_TPU_ENDPOINTS"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(ValueError, match="name or the address"):
        tf.contrib.cluster_resolver.TPUClusterResolver()


class Worker:
    """Answers heartbeats in place of the op, which only a TPU worker has a kernel for."""

    def __init__(self, events):
        self.events, self.requests, self.health = events, [], events.OK

    def __call__(self, request):
        return tf.py_func(self._answer, [request], tf.string)

    def _answer(self, request):
        self.requests.append(self.events.WorkerHeartbeatRequest.FromString(request))
        return self.events.WorkerHeartbeatResponse(health_status=self.health).SerializeToString()

    def timers(self):
        return [each.watchdog_config.timeout_ms for each in self.requests if each.ListFields()]


@pytest.fixture
def worker(monkeypatch):
    from tfcompat.contrib.tpu import heartbeats

    fake = Worker(private.event_pb2)
    monkeypatch.setattr(private, "worker_heartbeat", fake)
    monkeypatch.setattr(heartbeats, "_watchdogs", [])
    fake.watchdogs = heartbeats._watchdogs
    return fake


def test_without_a_tpu_the_shutdown_hook_lets_training_run():
    from tensorflow.contrib.tpu.python.tpu import session_support

    with graph():
        step = tf.train.get_or_create_global_step().assign_add(1)
        hook = session_support.GracefulShutdownHook("./last")
        with tf.train.MonitoredSession(hooks=[hook]) as sess:
            assert [sess.run(step), sess.run(step)] == [1, 2]
    assert tf.train.latest_checkpoint(".") is None


def test_a_worker_that_announces_a_shutdown_gets_the_model_saved(worker):
    from tensorflow.contrib.tpu.python.tpu import session_support

    reactions = [session_support.ShutdownLameWorkers(1), session_support.RestartComputation(2)]
    with graph():
        step = tf.train.get_or_create_global_step().assign_add(1)
        hook = session_support.GracefulShutdownHook("./last", on_shutdown_hooks=reactions)
        with tf.train.MonitoredSession(hooks=[hook]) as sess:
            sess.run(step)
            worker.health = worker.events.RECEIVED_SHUTDOWN_SIGNAL
            with pytest.raises(session_support.CoordinatorShutdownException):
                sess.run(step)
    assert tf.train.latest_checkpoint(".") == "./last-2"
    assert worker.timers() == [0, 1, 2]


def test_the_watchdog_sets_the_workers_timer_once_and_clears_it(worker):
    from tensorflow.contrib.tpu.python.tpu import session_support

    with graph(), tf.Session() as sess:
        for _ in range(2):
            session_support.start_worker_watchdog(sess, shutdown_timeout=30)
        worker.watchdogs[0].stop()
    assert worker.timers() == [30000, -1]


def test_pandas_rows_reach_an_estimator():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"x": [1.0, 2.0, 3.0], "word": ["a", "b", "a"]})
    inputs = tf.estimator.inputs.pandas_input_fn(table, table.x * 2, 2, shuffle=False)
    word = tf.feature_column.categorical_column_with_vocabulary_list("word", ["a", "b"])
    scores = tf.estimator.LinearRegressor([word]).evaluate(inputs)
    np.testing.assert_allclose([scores["label/mean"], scores["average_loss"]], [4, 56 / 3], 1e-6)
