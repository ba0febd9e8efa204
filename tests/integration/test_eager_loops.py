"""However a loop is written, it gets each record once, or an error that says what to change."""

import functools
import threading

import numpy as np
import pytest
import tensorflow as tf

from tests.support.records import REST, batches, drain, number, parse, write

COUNT = 100


def in_order(n, size=8):
    return tf.train.batch([n], size, capacity=40, shapes=[[]], **REST)


def with_threads(n, size=8):
    return tf.train.batch([n], size, 3, 40, shapes=[[]], **REST)


def shuffled(n, size=8):
    return tf.train.shuffle_batch([n], size, 40, 20, shapes=[[]], **REST)


def kept(n, size=8):
    return tf.train.maybe_batch([n], n >= 0, size, shapes=[[]], **REST)


def joined(n, size=8):
    return tf.train.batch_join([[n], [n]], size, shapes=[[]], **REST)


SINKS = pytest.mark.parametrize("sink", [in_order, with_threads, shuffled, kept, joined])


@pytest.fixture
def names():
    paths = [write("a", range(60)), write("b", range(60, COUNT))]
    return tf.train.string_input_producer(paths, 1, shuffle=False)


@pytest.fixture
def read(names):
    reader = tf.TFRecordReader()
    return lambda: parse(reader.read(names).value)


def assert_each_once(drawn, sink):
    got = sum(drawn, [])
    assert (got if sink in (in_order, kept) else sorted(got)) == list(range(COUNT))


def through_a_closure(n):
    offsets = [np.zeros([], np.int64)]
    return tf.py_func(lambda value: value + offsets[0], [n], tf.int64)


def through_a_new_table(n):
    table = tf.contrib.lookup.index_table_from_tensor(np.arange(COUNT), dtype=tf.int64)
    return table.lookup(n)


def through_a_table():
    return tf.contrib.lookup.index_table_from_tensor(np.arange(COUNT), dtype=tf.int64).lookup


def through_a_variable():
    one = tf.Variable(1, dtype=tf.int64)
    return lambda n: n * one


def after_a_look(n):
    assert 0 <= int(n) < COUNT
    return n


# Each makes a function that a loop applies to its record, and which changes nothing.
STEPS = {
    "py_func": lambda: lambda n: tf.py_func(abs, [n], tf.int64),
    "partial": lambda: lambda n: tf.py_func(functools.partial(np.add, 0), [n], tf.int64),
    "closure": lambda: through_a_closure,
    "py_function": lambda: lambda n: tf.py_function(lambda value: value + 0, [n], tf.int64),
    "table": through_a_table,
    "new table": lambda: through_a_new_table,
    "variable": through_a_variable,
    "branch": lambda: lambda n: tf.cond(tf.random_uniform([]) < 0.5, lambda: n, lambda: n * 1),
}


@pytest.mark.parametrize("sink", [in_order, shuffled])
@pytest.mark.parametrize("name", STEPS)
def test_a_loop_may_repeat_any_op(name, sink, read):
    step = STEPS[name]()
    assert_each_once(drain(lambda: sink(step(read()))), sink)


@SINKS
def test_a_helper_may_make_its_reader_anew(sink, names):
    def next_batch():
        return sink(parse(tf.TFRecordReader().read(names).value))

    first = next_batch().numpy().tolist()
    assert_each_once([first, *drain(next_batch)], sink)


def test_a_join_may_make_its_readers_anew(names):
    def next_batch():
        rows = [[parse(tf.TFRecordReader().read(names).value)] for _ in range(2)]
        return tf.train.batch_join(rows, 8, **REST)

    assert_each_once(drain(next_batch), joined)


@SINKS
def test_a_generator_may_hold_the_loop(sink, read):
    def generate():
        while True:
            yield sink(read() * 1)

    assert_each_once(drain(generate().__next__), sink)


@pytest.mark.parametrize("sink", [in_order, with_threads, joined])
@pytest.mark.parametrize("repeats_the_read", [False, True])
@pytest.mark.parametrize("period", [1, 3])
def test_a_python_value_may_change(sink, repeats_the_read, period, read):
    once, steps = None if repeats_the_read else read(), iter(range(1000))

    def next_batch():
        offset = 1000 * (next(steps) // period)
        return sink((read() if repeats_the_read else once) + offset) - offset

    assert_each_once(drain(next_batch), sink)


def test_a_py_func_sees_the_loops_present_value(read):
    def shifted(n):
        return n + 100 * step

    got = []
    for step in range(3):  # noqa: B007
        got += in_order(tf.py_func(shifted, [read()], tf.int64), 2).numpy().tolist()
    assert got == [0, 1, 102, 103, 204, 205]


def test_a_loop_may_choose_between_two_batch_calls(read):
    steps = iter(range(1000))

    def next_batch():
        if next(steps) % 3:
            return tf.train.batch([read()], 8, **REST)
        return -tf.train.batch([-read()], 5, **REST)

    assert_each_once(drain(next_batch), in_order)


@pytest.mark.parametrize("sink", [shuffled, kept])
def test_a_change_that_would_strand_records_is_refused(sink, read):
    with pytest.raises(RuntimeError, match="would be lost. Build its inputs once"):
        for step in range(2):
            sink(read() + step)


def test_so_is_a_change_after_a_loop_over_the_same_tensors(read):
    n = read()
    with pytest.raises(RuntimeError, match="would be lost"):
        for epoch in range(2):
            scaled = n * epoch
            for _ in range(2):
                in_order(scaled)


def test_two_inputs_that_one_line_batches_are_two_queues():
    n = number(write("a", [1]), epochs=None)
    inputs = [n * 2, n * 3]
    assert [shuffled(each, 1).numpy().tolist() for each in inputs * 2] == [[2], [3]] * 2


def test_an_error_is_not_lost_with_the_ops_that_met_it():
    n, got = number(write("a", range(20), bad=10)), []
    with pytest.raises(tf.errors.InvalidArgumentError):
        for step in range(9):
            got += (in_order(n + step) - step).numpy().tolist()
    assert got == list(range(10))


@pytest.mark.parametrize("sink", [in_order, with_threads])
@pytest.mark.parametrize("step", [tf.identity, through_a_closure])
def test_a_loop_may_look_at_each_record_that_it_reads(sink, step, read):
    assert_each_once(drain(lambda: sink(after_a_look(step(read())))), sink)


def test_a_look_past_what_a_shuffle_holds_is_refused(read):
    with pytest.raises(RuntimeError, match="Look at the batch instead"):
        drain(lambda: shuffled(after_a_look(read())))


def test_a_loop_may_batch_an_iterators_next_element():
    iterator = tf.data.Dataset.range(COUNT).make_one_shot_iterator()
    assert_each_once(drain(lambda: in_order(iterator.get_next(), 30)), in_order)
    iterator = tf.data.Dataset.range(10 * COUNT).make_one_shot_iterator()
    with pytest.raises(RuntimeError, match="would be lost"):
        drain(lambda: shuffled(iterator.get_next()))


def test_a_loop_may_make_its_rows_anew():
    table = np.arange(10).reshape(5, 2)
    got = [tf.train.batch([table[:, 0]], 2, enqueue_many=True).numpy().tolist() for _ in range(4)]
    assert got == [[0, 2], [4, 6], [8, 0], [2, 4]]


@pytest.mark.parametrize("sink", [in_order, shuffled])
@pytest.mark.parametrize("repeats_the_read", [False, True])
def test_threads_may_share_a_batch_call(sink, repeats_the_read, read):
    once, drawn, together = None if repeats_the_read else read(), [], threading.Barrier(3)

    def work():
        together.wait()
        drawn.extend(
            drain(lambda: sink(STEPS["branch"]()(read()) if repeats_the_read else once, 4))
        )

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert_each_once(drawn, with_threads)


@pytest.mark.parametrize("sink", [in_order, shuffled])
def test_a_traced_function_draws_in_each_call(sink, read):
    n = read()
    assert_each_once(drain(tf.contrib.eager.defun(lambda: sink(n) * 1)), sink)


def test_a_traced_step_runs_when_it_is_called(read):
    class Trainer:
        total = None

        @tf.contrib.eager.defun(autograph=False)
        def step(self):
            if self.total is None:
                self.total = tf.Variable(0, dtype=tf.int64, use_resource=True)
            self.total.assign_add(tf.reduce_sum(in_order(n, 4)))

    n, trainer = read(), Trainer()
    for _ in range(3):
        trainer.step()
    assert int(trainer.total) == sum(range(12))


def test_a_traced_function_applies_to_each_record_that_it_is_given(read):
    assert batches(tf.contrib.eager.defun(lambda n: -n)(read()), COUNT) == [[*range(0, -COUNT, -1)]]


def test_a_traced_function_batches_data_but_not_what_it_computes():
    rows = tf.constant([0, 1, 2, 3, 4])
    step = tf.contrib.eager.defun(lambda: tf.train.batch([rows], 3, enqueue_many=True))
    assert [step().numpy().tolist() for _ in range(2)] == [[0, 1, 2], [3, 4, 0]]
    with pytest.raises(RuntimeError, match="nothing would fill its queue"):
        tf.contrib.eager.defun(lambda: tf.train.batch([tf.random_uniform([])], 3))()


def test_a_traced_function_cannot_read_or_fill(read):
    queue = tf.FIFOQueue(3, tf.int32)
    for action in (read, queue.size, lambda: queue.enqueue(1), queue.close):
        with pytest.raises(RuntimeError, match="only once"):
            tf.contrib.eager.defun(action)()


AUGMENTATIONS = {
    "noise": lambda image: tf.random_normal([]) + image,
    "contrast": lambda image: tf.image.random_contrast(image, 0.2, 1.8),
    "saturation": lambda image: tf.image.random_saturation(image, 0.2, 0.9),
    "dropout": lambda image: tf.nn.dropout(image, 0.5),
    "branch": lambda image: tf.cond(tf.random_uniform([]) < 0.5, lambda: image, lambda: -image),
}


def gradient_image():
    n = tf.to_float(number(write("a", [1]), epochs=None))
    return tf.reshape(tf.range(12.0) * n / 12, [2, 2, 3])


@pytest.mark.parametrize("look", [str, np.array, lambda image: image.numpy()])
@pytest.mark.parametrize("name", AUGMENTATIONS)
def test_a_look_leaves_an_augmentation_random(name, look):
    image = gradient_image()
    look(image)
    images = tf.train.batch([AUGMENTATIONS[name](image)], 40).numpy()
    assert len({each.tobytes() for each in images}) > 1


def test_a_random_value_that_a_look_has_frozen_is_refused():
    image = gradient_image()
    str(image)
    noise = tf.distributions.Normal(0.0, 1.0).sample()
    with pytest.raises(RuntimeError, match="drew once"):
        tf.train.batch([image + noise], 4)


def test_a_model_trains_eagerly_after_a_look():
    n = number(write("a", [3]))
    assert int(n) == 3
    weight = tf.Variable(tf.random_uniform([], 2, 2))
    tf.train.GradientDescentOptimizer(0.25).minimize(lambda: weight**2, var_list=[weight])
    x = tf.random_uniform([], 3, 3)
    with tf.GradientTape() as tape:
        tape.watch(x)
        y = x * x * weight
    assert float(tape.gradient(y, x)) == 6
    assert batches(n, 1) == [[3]]
