"""Rules 4 and 5: a session advances a pipeline, and never returns a stale value."""

import contextlib

import numpy as np
import pytest
import tensorflow as tf

from tests.support.records import REST, number, write


def refused():
    return pytest.raises(RuntimeError, match="tfcompat.graph")


@pytest.fixture(params=["block", "plain", "interactive"])
def open_session(request):
    """`with tf.Session():` also turns graph mode on, so each form takes another path."""
    with contextlib.ExitStack() as blocks:

        def opening():
            if request.param == "block":
                return blocks.enter_context(tf.Session())
            sess = tf.Session() if request.param == "plain" else tf.InteractiveSession()
            blocks.callback(sess.close)
            return sess

        yield opening


def test_the_classic_loop(open_session):
    batch = tf.train.batch({"n": number(write("a", range(5)))}, 2, **REST)
    initialise = tf.group(tf.global_variables_initializer(), tf.local_variables_initializer())
    sess, coord, got = open_session(), tf.train.Coordinator(), []
    sess.run(initialise)
    sess.run(tf.tables_initializer())
    threads = tf.train.start_queue_runners(sess, coord)
    with pytest.raises(tf.errors.OutOfRangeError):
        while not coord.should_stop():
            got.append(sess.run(batch)["n"].tolist())
    coord.request_stop()
    coord.join(threads)
    assert got == [[0, 1], [2, 3], [4]]


def test_records_advance_without_a_batch(open_session):
    n = number(write("a", range(3)))
    square = n * n
    sess = open_session()
    assert [sess.run([n, square]) for _ in range(3)] == [[0, 0], [1, 1], [2, 4]]
    with pytest.raises(tf.errors.OutOfRangeError):
        sess.run(n)


def test_parts_fetched_apart_come_from_different_batches(open_session):
    n = number(write("a", range(6)))
    x, y = tf.train.batch([n, -n], 2)
    sess = open_session()
    assert [sess.run(x).tolist(), y.eval(session=sess).tolist()] == [[0, 1], [-2, -3]]
    assert [each.tolist() for each in sess.run((x, y))] == [[4, 5], [-4, -5]]


def test_sparse_outputs_and_scalars_have_a_graphs_types(open_session):
    rows = tf.data.Dataset.from_tensor_slices(
        (tf.SparseTensor([[0, 1], [1, 0]], [5, 6], [2, 2]), ["a", "b"])
    )
    element = rows.make_one_shot_iterator().get_next()
    sess = open_session()
    for values, word in [([5], b"a"), ([6], b"b")]:
        sparse, text = sess.run(element)
        assert isinstance(sparse, tf.SparseTensorValue) and sparse.values.tolist() == values
        assert type(text) is bytes and text == word


def test_an_initializable_iterator_restarts(open_session):
    iterator = tf.data.Dataset.range(5).make_initializable_iterator()
    element = iterator.get_next()
    sess = open_session()
    for _ in range(2):
        sess.run(iterator.initializer)
        assert [sess.run(element) for _ in range(2)] == [0, 1]


def test_a_hand_made_queue_in_session_style(open_session):
    queue = tf.FIFOQueue(5, tf.int32, [[]])
    take = queue.dequeue()
    put, size = queue.enqueue(7), queue.size()
    sess = open_session()
    for _ in range(3):
        sess.run(put)
    assert (sess.run(size), sess.run(take), sess.run(size)) == (3, 7, 2)


def test_a_queue_runner_of_ones_own(open_session):
    queue = tf.FIFOQueue(2, tf.int64, [[]])
    runner = tf.train.QueueRunner(queue, [queue.enqueue(number(write("a", range(4))))])
    pair = queue.dequeue_many(2)
    sess, coord = open_session(), tf.train.Coordinator()
    threads = runner.create_threads(sess, coord=coord, start=True)
    assert [sess.run(pair).tolist() for _ in range(2)] == [[0, 1], [2, 3]]
    coord.request_stop()
    coord.join(threads)


def test_join_raises_the_cause_of_an_early_end(open_session):
    batch = tf.train.batch([number(write("a", range(6), bad=3))], 2)
    sess, coord = open_session(), tf.train.Coordinator()
    threads = tf.train.start_queue_runners(sess, coord)
    assert sess.run(batch).tolist() == [0, 1]
    with pytest.raises(tf.errors.OutOfRangeError):
        sess.run(batch)
    with pytest.raises(tf.errors.InvalidArgumentError, match="'a:"):
        coord.join(threads)


@pytest.mark.parametrize("monitored", ["MonitoredSession", "MonitoredTrainingSession"])
def test_a_monitored_session_stops_at_the_end(monitored):
    batch, got = tf.train.batch([number(write("a", range(4)))], 2), []
    with getattr(tf.train, monitored)() as sess:
        while not sess.should_stop():
            got.append(sess.run(batch).tolist())
    assert got == [[0, 1], [2, 3]]


def test_constants_and_variables_are_not_stale(open_session):
    constant, variable = tf.constant([1, 2]), tf.Variable(3)
    assert [np.array(each).tolist() for each in open_session().run([constant, variable])] == [
        [1, 2],
        3,
    ]


def test_a_graph_built_inside_the_block_runs_as_in_1_13():
    offset = tf.constant(1)
    with tf.Session() as sess:
        x = tf.placeholder(tf.int32, [])
        assert sess.run(x + offset, {x: 2}) == 3


def test_what_would_be_stale_is_refused(open_session):
    variable = tf.Variable(0)
    batch = tf.train.batch([number(write("a", range(9)))], 2)
    stale = [batch * 2, tf.random_uniform([]), variable + 1, variable.assign_add(1)]
    stale.append(number("a") + batch)
    sess = open_session()
    for each in stale:
        with refused():
            sess.run(each)
    with refused():
        sess.run(batch + 1)
    with refused():
        sess.run(batch, {batch: [1, 2]})


def test_an_enqueue_of_a_random_value_is_not_repeated():
    queue = tf.FIFOQueue(5, tf.float32)
    put = queue.enqueue(tf.random_uniform([]))
    with refused():
        tf.train.QueueRunner(queue, [put])
    put.run()
    with refused():
        put.run()


@pytest.mark.parametrize(
    "call",
    [
        lambda: tf.placeholder(tf.float32),
        lambda: tf.gradients(tf.constant(1.0), []),
        lambda: tf.train.Supervisor(),
        lambda: tf.train.MonitoredTrainingSession(checkpoint_dir="run"),
        lambda: tf.summary.merge_all(),
        lambda: tf.summary.FileWriter("events"),
        lambda: tf.metrics.mean([1.0]),
        lambda: tf.data.Iterator.from_structure(tf.int32),
        lambda: tf.data.Dataset.range(1).make_one_shot_iterator().string_handle(),
        lambda: tf.Session().run(tf.group(tf.constant(1))),
    ],
)
def test_what_needs_a_graph_names_the_remedy(call):
    with refused():
        call()
