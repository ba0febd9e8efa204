"""A run that a session has planned gives what TensorFlow's own `Session.run` gives."""

import collections
import gc
import inspect
import threading
import weakref

import numpy as np
import pytest
import tensorflow as tf

from tfcompat.backend import native_threads, private
from tfcompat.inputs import speed

pytestmark = pytest.mark.skipif(speed.why_off() is not None, reason="needs the speed-up")
Pair = collections.namedtuple("Pair", "a b")
ENOUGH = 14


@pytest.fixture
def sess():
    with tf.Graph().as_default(), tf.Session() as session:
        yield session


@pytest.fixture
def inline(monkeypatch):
    """For each run in the calling thread, whether its kernels had that thread alone."""
    calls, call = [], native_threads.call_as_a_worker
    monkeypatch.setattr(
        native_threads, "call_as_a_worker", lambda *args: calls.append(args[0]) or call(*args)
    )
    return calls


def outcome(run, *args):
    try:
        return repr(run(*args))
    except Exception as error:
        return type(error), str(error), getattr(error, "op", None)


def agrees(sess, fetches, feeds=None):
    usual = inspect.unwrap(private.BaseSession.run)
    return outcome(sess.run, fetches, feeds) == outcome(usual, sess, fetches, feeds)


def repeat(sess, *args):
    return [sess.run(*args) for _ in range(ENOUGH)][-1]


def test_fetches_of_every_layout(sess, inline):
    x, variable = tf.placeholder(tf.float32, [None], "x"), tf.Variable([1, 2])
    y, op, sparse = x * 2, tf.no_op(), tf.SparseTensor([[0]], [3], [2])
    slices = tf.IndexedSlices(y, tf.constant([0]))
    sess.run(variable.initializer)
    layouts = [y, op, [y], (y,), [y, y, op], Pair(y, [op]), {1: y}, {True: y}, [], [[], {}, y]]
    layouts += [collections.OrderedDict(b=y, a=sparse), collections.defaultdict(list, a=y)]
    layouts += [variable, y.name, y.op.name, x, [x, y], slices, [y, None], "absent:0"]
    for _ in range(ENOUGH):
        assert all(agrees(sess, each, {x: [1.5]}) for each in layouts)
    assert inline


@pytest.mark.parametrize("dtype", [tf.float32, tf.int32, tf.uint8, tf.bool, tf.string])
@pytest.mark.parametrize("shape", [None, [], [None, 2]])
def test_feeds_of_every_kind(sess, dtype, shape):
    x = tf.placeholder(dtype, shape)
    y = tf.identity(x)
    good = np.full([1, 2] if shape else [], "a" if dtype == tf.string else 1)
    values = [1, 2, -1, 300, 2**40, 2**70, 1.5, True, "a", b"1", None, np.float64(3), range(2), y]
    values += [[[1, 2]], [[1.5, 300]], [[1], [2, 3]], [["1", "2"]], [[1, 2, 3]], [], {}]
    values += [np.ones((4, 2), "f")[::2], np.ones((2, 2), ">f4"), np.ma.ones((1, 2)), np.ones(2)]
    for key in x, x.name:
        repeat(sess, y, {key: good})
        assert [each for each in values if not agrees(sess, y, {key: each})] == []


def test_nested_and_sparse_feeds(sess):
    state, sparse = Pair(tf.zeros([2]), tf.zeros([2])), tf.sparse_placeholder(tf.float32)
    total = state.a - state.b + tf.reduce_sum(sparse.values)
    one, rows = np.ones(2), tf.SparseTensorValue([[0]], [2.0], [3])
    assert list(repeat(sess, total, {state: Pair(one * 3, one), sparse: rows})) == [4, 4]
    for value in (one, one), [one, one], Pair([1, 2], one), (one,), one:
        assert agrees(sess, total, {state: value, sparse: rows})
    for value in tuple(rows), rows[:2], 3:
        assert agrees(sess, total, {state: Pair(one, one), sparse: value})


def test_what_changes_after_a_run_is_planned(sess):
    x = tf.placeholder(tf.float32)
    checked = tf.check_numerics(x, "bad")
    fetches = [checked]
    repeat(sess, fetches, {x: 1})
    assert agrees(sess, fetches, {x: np.nan})
    fetches.append(x + 1)
    assert repeat(sess, fetches, {x: 1}) == [1, 2]
    metadata = tf.RunMetadata()
    sess.run(fetches, {x: 1}, tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE), metadata)
    assert metadata.step_stats.dev_stats
    x.set_shape([])
    with pytest.raises(ValueError, match="Cannot feed value of shape"):
        sess.run(fetches, {x: [1]})
    sess.graph.prevent_feeding(x)
    with pytest.raises(ValueError, match="may not be fed"):
        sess.run(fetches, {x: 1})
    constant = tf.constant(1)
    repeat(sess, constant)
    sess.close()
    with pytest.raises(RuntimeError, match="closed Session"):
        sess.run(constant)


def test_plans_are_bounded_and_go_with_their_session():
    with tf.Graph().as_default():
        session, one = tf.Session(), tf.constant(1)
    for count in range(1, 300):
        for _ in range(2):
            assert len(session.run([one] * count)) == count
    assert len(session.tfcompat_plans._plans) <= 256
    gc.disable()
    try:
        gone, session = weakref.ref(session), None
        assert gone() is None
    finally:
        gc.enable()


def test_denormals_are_flushed_in_the_step_and_nowhere_else(sess, inline):
    x, tiny = tf.placeholder(tf.float32), np.float32(1e-20)
    square = x * x
    assert len({sess.run(square, {x: tiny}) for _ in range(ENOUGH)}) == 1
    assert inline and tiny * tiny > 0


def test_a_step_leaves_the_calling_thread_when_it_grows(sess, inline):
    x = tf.placeholder(tf.float32)
    y = tf.exp(x)
    repeat(sess, y, {x: np.ones(100)})
    inline.clear()
    for size in 100, 300_000, 3_000_000:
        sess.run(y, {x: np.ones(size)})
    assert inline == [True, False]


def test_steps_that_are_large_or_may_wait_keep_their_threads(sess, inline):
    meeting, queue = threading.Barrier(2, timeout=20), tf.FIFOQueue(1, tf.int32)
    meet = [tf.py_func(lambda: np.int64(meeting.wait()), [], tf.int64) for _ in range(2)]
    x = tf.placeholder(tf.int32, [])
    loop = tf.while_loop(lambda i: i < x, lambda i: i + 1, [0])
    rows = tf.data.Dataset.range(99).make_one_shot_iterator().get_next()
    for fetches in meet, [queue.dequeue(), queue.enqueue(1)], loop, rows, tf.random_normal([2**20]):
        repeat(sess, fetches, {x: 3})
    assert inline == []


def test_threads_share_a_plan(sess):
    x, wrong = tf.placeholder(tf.int32, [None]), []
    total = tf.reduce_sum(x)

    def work(size):
        wrong.extend(size for _ in range(300) if sess.run(total, {x: [1] * size}) != size)

    threads = [threading.Thread(target=work, args=[size]) for size in range(1, 5)]
    for step in threading.Thread.start, threading.Thread.join:
        list(map(step, threads))
    assert wrong == []


def test_a_keras_function(sess, inline):
    x, count = tf.placeholder(tf.float32, [2]), tf.Variable(0)
    function = tf.keras.backend.function([x], [tf.reduce_sum(x)], [count.assign_add(1)])
    sess.run(count.initializer)
    assert [function([np.array([i, 1])]) for i in range(ENOUGH)] == [[i + 1] for i in range(ENOUGH)]
    assert inline
    function.run_metadata = tf.RunMetadata()
    assert function([np.array([1, 2])]) == function([tf.constant([1.0, 2])]) == [3]
    assert sess.run(count) == ENOUGH + 2
