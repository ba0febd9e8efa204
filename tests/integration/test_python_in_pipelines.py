"""A `py_func` that is called for a whole chunk sees the calls that it would have seen."""

import itertools
import threading
import time

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record
from tests.support.per_record import assert_same, drain, engine, running
from tests.support.records import REST

pytestmark = per_record.needs_the_engine
COUNT = 150


class Calls(list):
    """Notes the arguments of each call, and gives the function the number of that call too."""

    def __call__(self, function, inputs, types, shapes=()):
        def noting(*arguments):
            self.append([(type(each), np.shape(each), repr(each)) for each in arguments])
            return function(len(self), *arguments)

        outputs = tf.py_func(noting, inputs, types)
        for output, shape in zip(outputs, shapes):
            output.set_shape(shape)
        return outputs


def kinds_of_arguments(call, n):
    def function(turn, n, text, vector, shared, varying):
        vector += turn
        return vector, text + b"\0", f"é{turn}", np.array([b"a", b"bc"]), shared.sum() + n

    inputs = [n, tf.as_string(n), tf.fill([3], n / 2), np.arange(2), tf.range(n % 3)]
    types = [tf.float64, tf.string, tf.string, tf.string, tf.int64]
    return call(function, inputs, types, [[3], [], [], [2], []])


def reuses_its_array(call, n):
    array = np.zeros(5)[1:]  # TensorFlow itself would share one that is aligned.
    return call(lambda turn, n: np.add(0, turn, array), [n], [tf.float64], [[4]])


def lists(call, n):
    rows = call(lambda turn, n: np.full([n % 4, 2], turn), [n], [tf.int64], [[None, 2]])[0]
    words = call.stateless(lambda n: np.arange(n % 3), n)
    return [rows * 2, tf.reshape(words, [-1])]


def in_a_branch(call, n):
    def taken():
        return call(lambda turn, n: np.int32([turn, n]), [n], [tf.int32], [[2]])[0]

    return [tf.cond(n % 40 > 30, taken, lambda: tf.stack([n, n]))]


def two_that_share_state(call, n):
    (first,) = call(lambda turn, n: turn, [n], [tf.int64], [[]])
    return call(lambda turn, first: turn * first, [first + 1], [tf.int64], [[]])


def shapes_that_vary(call, n):
    (grid,) = call(lambda turn, n: np.full([1 + n % 3] * 2, turn), [n], [tf.int64])
    return [tf.reshape(tf.reduce_sum(grid), [])]


def after_an_op_in_the_loop(call, n):
    return call(lambda turn, y: turn + len(y), [tf.unique([n, 3]).y], [tf.int64], [[]])


PROGRAMS = [
    kinds_of_arguments,
    reuses_its_array,
    lists,
    in_a_branch,
    two_that_share_state,
    shapes_that_vary,
    after_an_op_in_the_loop,
]
Calls.stateless = staticmethod(lambda function, n: tf.py_func(function, [n], tf.int64, False))


def both_ways(program, use=lambda batch: batch):
    outcomes = []
    for is_on in (False, True):
        with engine(is_on) as said, tfcompat.graph():
            calls, n = Calls(), tf.train.range_input_producer(COUNT, 1, False).dequeue()
            batch = tf.train.batch([n, *program(calls, n)], 16, 1, 200, dynamic_pad=True, **REST)
            outcomes.append((drain(use(batch)), calls))
    (want, their_calls), (got, our_calls) = outcomes
    assert len(said) == 1 and not said[0].startswith("not"), said
    assert_same(got, want)
    return got, our_calls, their_calls


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_same_calls_and_records(program):
    got, ours, theirs = both_ways(program)
    assert len(got) == 10 and ours == theirs


@pytest.mark.parametrize("fault", [StopIteration, ValueError, KeyError, "type", "shape", "count"])
def test_a_function_that_fails_is_not_called_again(fault):
    def function(turn, n):
        if n == 100 and not isinstance(fault, str):
            raise fault("At 100.")
        wrong = {"type": 1.5, "shape": np.arange(2), "count": (1, 2)}
        return wrong[fault] if n == 100 else turn

    got, ours, theirs = both_ways(lambda call, n: call(function, [n], [tf.int64], [[]]))
    assert sum(len(each[0]) for each in got if not isinstance(each, str)) == 100
    assert ours[: len(theirs)] == theirs and len(set(map(str, ours))) == len(ours)
    assert isinstance(fault, str) or ours == theirs


@pytest.mark.parametrize("program", [reuses_its_array, two_that_share_state, in_a_branch])
def test_calls_are_replayed_when_a_later_op_fails(program):
    def failing(call, n):
        (value,) = program(call, n)
        check = tf.Assert(tf.not_equal(n, 120), [value])
        with tf.control_dependencies([value]), tf.control_dependencies([check]):
            return [tf.identity(value)]

    got, ours, theirs = both_ways(failing)
    assert got[-1] == "InvalidArgumentError" and ours[: len(theirs)] == theirs
    assert len(set(map(str, ours))) == len(ours)


def test_functions_that_wait_overlap():
    meeting, lock, waiting = threading.Event(), threading.Lock(), itertools.count(1)

    def function(n):
        time.sleep(0.0002)
        if 40 <= n < 44:
            with lock:
                if next(waiting) == 2:
                    meeting.set()
            meeting.wait(5)
        return n

    with engine() as said, tfcompat.graph():
        n = tf.train.range_input_producer(64, 1, False).dequeue()
        row = tf.reshape(tf.py_func(function, [n], tf.int32), [])
        batch = tf.train.batch([row], 64, num_threads=4, capacity=200)
        with running() as sess:
            start = time.monotonic()
            assert sorted(sess.run(batch)) == list(range(64))
    assert said[0] == "sped up" and meeting.is_set() and time.monotonic() - start < 5


def test_a_function_may_wait_for_the_program_to_get_the_last_batch():
    turns = threading.Semaphore(8)

    def function(n):
        return n if turns.acquire(timeout=20) else np.int32(-1)

    with engine() as said, tfcompat.graph():
        n = tf.train.range_input_producer(48, 1, False).dequeue()
        batch = tf.train.batch([tf.reshape(tf.py_func(function, [n], tf.int32), [])], 8, 1, 200)
        with running() as sess:
            for start in range(0, 48, 8):
                assert sess.run(batch).tolist() == list(range(start, start + 8))
                for _ in range(8):
                    turns.release()
    assert said[0] == "sped up"


def test_random_arguments_could_not_be_replayed():
    with engine() as said, tfcompat.graph():
        n = tf.train.range_input_producer(20, 1).dequeue()
        row = tf.py_func(lambda x: x, [tf.to_float(n) + tf.random_normal([])], tf.float32)
        assert len(drain(tf.train.batch([tf.reshape(row, [])], 10))) == 2
    assert "stateful=False" in said[0]
