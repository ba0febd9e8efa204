"""`tfcompat.dataset`. The cases in `cases/host` cover a TF2 host and Keras 3."""

import collections
import gc
import itertools
import threading

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import output, python
from tests.support.records import REST, number, parse, write
from tfcompat import versions
from tfcompat.backend import root as modern

pytestmark = pytest.mark.skipif(versions.loaded_release() < (2, 4), reason="needs TensorFlow 2.4")
TEN = [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


def queued(count=10, epochs=1, bad=None, **options):
    path = write("rows.tfr", range(count), bad)
    return lambda: tf.train.batch([number(path, epochs=epochs)], 4, **REST, **options)


def listed(dataset):
    return [each.numpy().tolist() for each in dataset]


def records():
    return tf.data.TFRecordDataset(write("rows.tfr", range(10))).map(parse).batch(4)


@pytest.mark.parametrize(
    "input_fn",
    [
        lambda: queued()(),
        records,
        lambda: records().make_one_shot_iterator().get_next(),
        lambda: records().make_initializable_iterator().get_next(),
        lambda: records().make_initializable_iterator(),
        lambda: tf.reshape(tf.py_func(lambda rows: rows, [queued()()], tf.int64), [-1]),
        lambda: tf.estimator.inputs.numpy_input_fn(np.arange(10), None, 4, shuffle=False)(),
    ],
)
def test_each_loop_gives_every_record_and_ends(input_fn):
    dataset = tfcompat.dataset(input_fn)
    assert isinstance(dataset, modern.data.Dataset)
    assert dataset.element_spec == modern.TensorSpec([None], tf.int64)
    assert listed(dataset) == listed(dataset) == TEN
    assert listed(dataset.repeat(2).prefetch(1)) == TEN * 2


def test_a_derived_dataset_has_the_same_elements_whatever_their_shapes():
    def input_fn():
        rows = tf.data.Dataset.range(300)
        return rows.map(
            lambda n: (n, tf.fill([n % 3, n % 5], tf.as_string(n) + "\0"), n > 9, "a\0")
        )

    dataset = tfcompat.dataset(input_fn)
    direct, derived = (
        [[*map(np.asarray, row)] for row in each] for each in (dataset, dataset.prefetch(1))
    )
    assert len(direct) == 300 and repr(direct) == repr(derived)


@pytest.mark.parametrize("first, count", [(0, 2), (1, 9), (2, 0), (5, 1), (1, -1), (-1, 1)])
def test_a_part_has_the_same_elements_in_a_loop_and_in_an_op(first, count):
    part = tfcompat.dataset(queued()).skip(first).take(count)
    wanted = listed(modern.data.Dataset.range(10).batch(4).skip(first).take(count))
    assert listed(part) == listed(part) == listed(part.repeat(1)) == wanted
    iterator = iter(part)
    drawn = listed(itertools.islice(iterator, 1))
    rest = [iterator.get_next_as_optional() for _ in range(3)]
    assert drawn + listed(each.get_value() for each in rest if each.has_value()) == wanted


def test_two_loops_do_not_share_records():
    dataset = tfcompat.dataset(queued())
    assert [listed(pair) for pair in zip(dataset, dataset)] == [[each, each] for each in TEN]


def test_a_shuffling_queue_gives_each_epoch_once_in_a_new_order():
    path = write("rows.tfr", range(300))
    dataset = tfcompat.dataset(
        lambda: tf.train.shuffle_batch([number(path, epochs=2)], 20, 200, 100, num_threads=3)
    )
    first, second = (np.ravel(listed(dataset)).tolist() for _ in range(2))
    assert dataset.element_spec.shape.as_list() == [20]
    assert sorted(first) == sorted(second) == sorted(2 * list(range(300))) and first != second


def test_structures_keep_their_form():
    pair = collections.namedtuple("Pair", "first second")
    path = write("rows.tfr", range(4))

    def input_fn():
        record = tf.TFRecordReader().read(tf.train.string_input_producer([path], 1)).value
        row = tf.parse_single_example(record, {"n": tf.VarLenFeature(tf.int64)})
        sparse, text = tf.train.batch([row["n"], tf.as_string(parse(record))], 4)
        return {"sparse": sparse, "pair": pair(text, [tf.size(text), "word"])}

    dataset = tfcompat.dataset(input_fn)
    assert isinstance(dataset.element_spec["sparse"], modern.SparseTensorSpec)
    for (element,) in (dataset, dataset.take(1), dataset.prefetch(1)):
        assert tf.sparse.to_dense(element["sparse"]).numpy().tolist() == [[0], [1], [2], [3]]
        assert element["pair"].first.numpy().tolist() == [b"0", b"1", b"2", b"3"]
        assert [each.numpy() for each in element["pair"].second] == [4, b"word"]


def test_ragged_features_and_no_labels():
    read = queued(4)
    dataset = tfcompat.dataset(lambda: ({"steps": tf.ragged.range(read())}, None))
    for ((features, labels),) in (dataset, dataset.take(1), dataset.prefetch(1)):
        assert features["steps"].to_list() == [[], [0], [0, 1], [0, 1, 2]] and labels is None


def test_tables_and_variables_are_initialised():
    read = queued(4)

    def input_fn():
        table = tf.contrib.lookup.index_to_string_table_from_tensor(list("abcde"))
        return table.lookup(read() + tf.get_variable("offset", initializer=np.int64(1)))

    assert listed(tfcompat.dataset(input_fn)) == [[b"b", b"c", b"d", b"e"]]


@pytest.mark.parametrize("through", [lambda each: each, lambda each: each.map(tf.identity)])
def test_a_bad_record_raises_after_the_good_ones(through):
    got = []
    with pytest.raises(tf.errors.InvalidArgumentError, match="Feature: n .* required"):
        for batch in through(tfcompat.dataset(queued(100, bad=50))):
            got += batch.numpy().tolist()
    assert got == list(range(50))


def test_a_missing_file_raises_its_own_error():
    dataset = tfcompat.dataset(lambda: tf.train.batch([number("absent.tfr")], 2))
    with pytest.raises(tf.errors.NotFoundError, match="absent.tfr"):
        listed(dataset)


def test_an_iterator_goes_on_inside_a_function():
    draw = modern.function(lambda iterator: iterator.get_next(), autograph=False)
    dataset = tfcompat.dataset(queued())
    for ways in itertools.product([next, draw], repeat=3):
        iterator = iter(dataset)
        assert listed(way(iterator) for way in ways) == TEN
        assert not iterator.get_next_as_optional().has_value()
    total = dataset.reduce(np.int64(0), lambda total, rows: total + tf.reduce_sum(rows))
    assert total.numpy() == 45


@pytest.mark.parametrize(
    "through", [lambda each: each, lambda each: each.take(1000), lambda each: each.repeat(1)]
)
def test_leaving_an_endless_loop_stops_its_threads(through):
    gc.collect()
    before = set(threading.enumerate())
    iterator = iter(through(tfcompat.dataset(queued(epochs=None, num_threads=3))))
    next(iterator)
    started = [each for each in set(threading.enumerate()) - before if "Queue" in each.name]
    del iterator
    for thread in started:
        thread.join(20)
    assert len(started) >= 3 and not any(each.is_alive() for each in started)


def test_a_program_exits_cleanly_in_the_middle_of_a_loop(script, tmp_path):
    program = script("""
        import tensorflow
        import tfcompat
        import tfcompat.v1 as tf

        dataset = tfcompat.dataset(
            lambda: tf.train.batch([tf.train.range_input_producer(9, shuffle=False).dequeue()], 2)
        )
        plain, derived = iter(dataset), iter(dataset.prefetch(2))
        print(next(plain).numpy(), next(derived).numpy(), tensorflow.executing_eagerly())
    """)
    done = python(program, cwd=tmp_path)
    assert output(done) == "[0 1] [0 1] True\n" and "Traceback" not in done.stderr


@pytest.mark.parametrize("seconds", [0.01, 0.5])
def test_a_program_exits_while_a_prefetch_is_reading(script, tmp_path, seconds):
    program = script(f"""
        import time
        import tensorflow
        import tfcompat
        import tfcompat.v1 as tf

        def slow(number):
            time.sleep({seconds})
            return number

        def input_fn():
            number = tf.train.range_input_producer(9, shuffle=False).dequeue()
            return tf.py_func(slow, [number], tf.int32)

        numbers = iter(tfcompat.dataset(input_fn).repeat().prefetch(10000))
        print(next(numbers).numpy())
    """)
    done = python(program, cwd=tmp_path)
    assert output(done) == "0\n" and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "input_fn, error, message",
    [
        ("rows.tfr", TypeError, "must be a function, not a str"),
        (lambda: None, ValueError, "must return tensors"),
        (lambda: tf.no_op(), TypeError, "returned a Operation"),
        (lambda: tf.placeholder(tf.int32, name="size") + 1, ValueError, "placeholder 'size'"),
    ],
)
def test_a_function_that_cannot_be_a_dataset_is_refused(input_fn, error, message):
    with pytest.raises(error, match=message):
        tfcompat.dataset(input_fn)
