"""Rules 2 and 3: ops before a batch apply to each record, and each call gives the next batch."""

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

import tfcompat
from tests.support.records import REST, batches, drain, number, parse, write


def is_plain_eager(tensor):
    return (
        type(tensor) is type(tf.constant(0)) and hasattr(tensor, "numpy") and tf.executing_eagerly()
    )


def test_a_batch_is_a_plain_eager_tensor():
    assert is_plain_eager(tf.train.batch([number(write("a", range(4)))], 2))


def test_the_size_may_change_between_calls_and_nothing_is_lost():
    n = number(write("a", range(6)))
    assert [tf.train.batch([n], size).numpy().tolist() for size in (1, 3, 2)] == [
        [0],
        [1, 2, 3],
        [4, 5],
    ]


def test_calls_from_two_places_share_the_stream():
    n = number(write("a", range(6)))
    first = tf.train.batch({"n": n}, 2)
    second = tf.train.batch({"n": n}, 2)
    assert (first["n"].numpy().tolist(), second["n"].numpy().tolist()) == ([0, 1], [2, 3])


def test_a_loop_may_repeat_the_ops_before_the_batch():
    n = number(write("a", range(100)))
    assert sum(drain(lambda: tf.train.batch([n * 2], 10)), []) == list(range(0, 200, 2))


def test_a_loop_may_make_its_constants_anew():
    n = number(write("a", range(100)))
    got = drain(lambda: tf.train.batch([n, tf.constant([1.0]), np.zeros(2)], 10)[0])
    assert sum(got, []) == list(range(100))


def test_a_loop_may_repeat_the_read_too():
    reader, names = tf.TFRecordReader(), tf.train.string_input_producer([write("a", range(100))], 1)
    got = drain(lambda: tf.train.batch([parse(reader.read(names).value)], 10))
    assert sum(got, []) == list(range(100))


def test_different_ops_at_one_place_are_different_streams():
    n = number(write("a", [1]), epochs=None)
    assert [tf.train.batch([n * scale], 1).numpy().tolist() for scale in (2, 3)] == [[2], [3]]


def test_the_short_last_batch_survives_set_shape():
    n = number(write("a", range(3)))

    def draw():
        batch = tf.train.batch([n], 2, **REST)
        batch.set_shape([2])
        return batch

    assert drain(draw) == [[0, 1], [2]]


@pytest.mark.parametrize("make", [np.arange, tf.range, lambda n: list(range(n))])
def test_rows_in_memory_can_be_batched_directly(make):
    drain(tf.data.Dataset.range(2).make_one_shot_iterator().get_next)
    rows = make(5)
    got = [tf.train.batch([rows], 3, enqueue_many=True).numpy().tolist() for _ in range(3)]
    assert got == [[0, 1, 2], [3, 4, 0], [1, 2, 3]]


PER_RECORD = {
    "operators": (lambda n: -(2 * n + 1), [-1, -3, -5, -7]),
    "function": (lambda n: tf.reduce_sum(tf.range(n + 1)), [0, 1, 3, 6]),
    "generated op": (lambda n: tf.square(n), [0, 1, 4, 9]),
    "list of tensors": (lambda n: tf.add_n([n, n]), [0, 2, 4, 6]),
    "cast": (lambda n: tf.to_float(n), [0, 1, 2, 3]),
    "eager on the left": (lambda n: tf.constant(5, tf.int64) - n, [5, 4, 3, 2]),
    "shape": (lambda n: tf.shape(n), [[], [], [], []]),
    "py_func": (lambda n: tf.reshape(tf.py_func(lambda v: v + 1, [n], tf.int64), []), [1, 2, 3, 4]),
    "loop": (lambda n: tf.while_loop(lambda v: v < 3, lambda v: v + 2, [n]), [4, 3, 4, 3]),
}


@pytest.mark.parametrize("name", PER_RECORD)
def test_ops_apply_to_each_record_after_another_pipelines_batch(name):
    function, expected = PER_RECORD[name]
    train, test = number(write("a", range(4))), number(write("b", range(4)))
    assert is_plain_eager(tf.train.batch([train], 2))
    assert batches(function(test), 4) == [expected]


def test_a_branch_and_noise_belong_to_each_record_after_another_pipelines_batch():
    train, test = number(write("a", range(4))), number(write("b", range(20)))
    is_small = test < 2
    tf.train.batch([train], 2)
    noise = tf.random_uniform([])
    tf.train.batch([train], 2)
    signs, noises = tf.train.batch([tf.cond(is_small, lambda: 1, lambda: -1), noise], 20)
    assert signs.numpy().tolist() == [1, 1] + [-1] * 18
    assert len(set(noises.numpy())) == 20


def test_training_is_eager_while_another_read_waits():
    train, test = number(write("a", range(4))), number(write("b", range(4)))
    weight = tf.Variable(1.0)
    x = tf.to_float(tf.train.batch([train], 4))
    noise = tf.random_uniform([], 1, 1)
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(weight * x * noise + tf.random_normal([]))
    assert tape.gradient(loss, weight).numpy() == 6
    assert batches(test, 4) == [[0, 1, 2, 3]]


def test_eager_tensors_variables_and_tables_can_be_used_on_records():
    offset, embedding = tf.constant(100.0), tf.Variable([[1.0, 2.0], [3.0, 4.0]])
    words = tf.contrib.lookup.index_to_string_table_from_tensor(["zero", "one"])
    n = number(write("a", [1, 0, 1]))
    row = tf.cond(n > 0, lambda: tf.gather(embedding, n), lambda: embedding[0]) + offset
    rows, names = tf.train.batch([row, words.lookup(n)], 3)
    assert rows.numpy().tolist() == [[103, 104], [101, 102], [103, 104]]
    assert names.numpy().tolist() == [b"one", b"zero", b"one"]


def test_a_later_record_sees_a_variables_new_value():
    scale = tf.Variable(1, dtype=tf.int64)
    scaled = number(write("a", [1]), epochs=None) * scale
    assert tf.train.batch([scaled], 1, capacity=1).numpy() == 1
    scale.assign(5)
    assert [tf.train.batch([scaled], 1, capacity=1).numpy() for _ in range(4)][-1] == 5


def test_tables_and_variables_can_be_made_between_read_and_batch():
    n = number(write("a", [1, 0]))
    words = tf.contrib.lookup.index_to_string_table_from_tensor(tf.constant(["zero", "one"]))
    weight = tf.Variable(tf.zeros([2]) + 3)
    assert batches(words.lookup(n), 2) == [[b"one", b"zero"]]
    assert weight.assign_add([1, 1]).numpy().tolist() == [4, 4]
    assert words.lookup(tf.constant(1, tf.int64)).numpy() == b"one"


@pytest.mark.parametrize("block", [tf.name_scope, tf.variable_scope, lambda _: tf.device("/cpu:0")])
def test_blocks_may_straddle_the_read_and_the_batch(block):
    with block("outer"):
        n = number(write("a", range(4)))
    with block("inner"):
        first = tf.train.batch([n], 2)
    assert is_plain_eager(first + 1)
    with block("whole"):
        assert batches(number("a"), 4) == [[0, 1, 2, 3]]
    assert is_plain_eager(tf.constant(1) + 1)


def test_a_pipeline_can_be_built_under_a_tape():
    weight = tf.Variable(1.0)
    with tf.GradientTape() as tape:
        loss = weight * tf.train.batch([tf.to_float(number(write("a", [2, 3])))], 2)
    assert tape.gradient(loss, weight).numpy() == 5


def test_a_failed_batch_call_leaves_the_thread_eager():
    with pytest.raises(ValueError):
        tf.train.batch([tf.range(number(write("a", range(4))))], 2)
    assert is_plain_eager(tf.constant(1) + 1)


def test_a_seed_repeats_a_run_but_not_a_pipeline():
    def two_orders():
        tf.set_random_seed(4)
        return [batches(tf.train.range_input_producer(20, 1).dequeue(), 20) for _ in range(2)]

    try:
        first = two_orders()
        assert first == two_orders() and first[0] != first[1]
    finally:
        tf.set_random_seed(None)


@pytest.mark.parametrize("enqueue_many", [False, True])
def test_a_value_computed_from_a_draw_is_refused(enqueue_many):
    doubled = 2 * tf.data.Dataset.range(9).batch(2).make_one_shot_iterator().get_next()
    with pytest.raises(RuntimeError, match="tfcompat.graph"):
        tf.train.batch([doubled], 2, enqueue_many=enqueue_many)


def test_updating_a_variable_for_each_record_is_refused():
    seen = tf.Variable(0)
    n = number(write("a", range(4)))
    with tf.control_dependencies([seen.assign_add(1, read_value=False)]):
        counted = tf.identity(n)
    with pytest.raises(RuntimeError, match="tfcompat.graph"):
        tf.train.batch([counted], 2)


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(
    sizes=st.lists(st.integers(0, 6), min_size=1, max_size=3),
    epochs=st.integers(1, 2),
    batch_size=st.integers(1, 5),
    capacity=st.integers(1, 8),
    keep_the_rest=st.booleans(),
    steps=st.lists(st.sampled_from(["operators", "function", "eager on the left"]), max_size=2),
)
def test_eager_batches_are_the_graphs(sizes, epochs, batch_size, capacity, keep_the_rest, steps):
    paths = [write(f"{at}.tfr", range(at, at + size)) for at, size in enumerate(sizes)]

    def record():
        n = number(*paths, epochs=epochs)
        for name in steps:
            n = PER_RECORD[name][0](tf.abs(n))
        return n

    def batch(n):
        return tf.train.batch(
            [n], batch_size, capacity=capacity, allow_smaller_final_batch=keep_the_rest
        )

    expected = []
    with tfcompat.graph():
        tensor = batch(record())
        with tf.train.MonitoredSession() as sess:
            while True:
                expected.append(sess.run(tensor).tolist())
    n = record()
    assert drain(lambda: batch(n)) == expected
