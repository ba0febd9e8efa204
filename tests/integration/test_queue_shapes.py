"""Each way into and out of a queue gives the same records in chunks, for any sizes."""

import itertools
import queue
import random
import time

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record, records
from tests.support.per_record import assert_same, both_ways, drain, engine, read, running
from tests.support.records import REST, number

pytestmark = per_record.needs_the_engine


def two_readers(count):
    with open("numbers.txt", "w") as text:
        text.writelines(f"{n}\n" for n in range(count + 5))
    line = tf.string_to_number(read("numbers.txt", reader=tf.TextLineReader()), tf.int64)
    return 2 * number(records.write("rows.tfr", range(count))) - line


def two_dequeues(count):
    first, second = (tf.train.range_input_producer(count, 1, False).dequeue() for _ in range(2))
    return tf.to_int64(2 * first - second)


def whole_files_of_which_one_is_missing(count):
    names = [f"{n}.txt" for n in range(count + 9)]
    for n in range(count):
        with open(names[n], "w") as text:
            text.write(str(n))
    return tf.string_to_number(read(*names, reader=tf.WholeFileReader()), tf.int64)


def a_queue_without_shapes(count):
    raw = tf.FIFOQueue(50, [tf.string])
    record = read(records.write("rows.tfr", range(count)))
    tf.train.add_queue_runner(tf.train.QueueRunner(raw, [raw.enqueue([record])]))
    return records.parse(raw.dequeue())


def an_iterator(count):
    return tf.data.Dataset.range(count).make_one_shot_iterator().get_next()


def a_python_source(count):
    numbers = iter(range(count))
    return tf.reshape(tf.py_func(lambda: next(numbers), [], tf.int64), [])


def plain(n, size, capacity):
    return tf.train.batch([n], size, 1, capacity, **REST)


def used_by_a_model(n, size, capacity):
    return plain(n, size, max(capacity, 8)) + 0


def padded(n, size, capacity):
    return tf.train.batch([tf.range(n % 5), n], size, 1, capacity, dynamic_pad=True, **REST)


def varying_rows(n, size, capacity):
    rows = [tf.range(n % 4), tf.fill([n % 4, 2], n)]
    return tf.train.batch(rows, size, 1, capacity, enqueue_many=True, **REST)


def some_varying_rows(n, size, capacity):
    rows = [n + tf.range(n % 4)]
    return tf.train.maybe_batch(rows, n % 3 > 0, size, 1, capacity, enqueue_many=True, **REST)


READERS = [two_readers, two_dequeues, whole_files_of_which_one_is_missing, a_queue_without_shapes]
SHAPES = [
    *itertools.product(READERS, [plain, used_by_a_model, padded, varying_rows]),
    *itertools.product([an_iterator, a_python_source], [plain, used_by_a_model, padded]),
    (two_dequeues, some_varying_rows),
]


@pytest.mark.parametrize(("source", "sink"), SHAPES)
def test_the_same_batches(source, sink):
    choose = random.Random(source.__name__ + sink.__name__).choice
    count, size, capacity = choose([73, 128, 300]), choose([8, 13, 64]), choose([2, 32, 500])

    def build():
        return lambda: sink(source(count), size, capacity)

    got, want, said = both_ways(build)
    assert len(want) > 1 and not said[-1].startswith("not"), said
    assert_same(got, want)


@pytest.mark.parametrize("bad", [None, 170])
@pytest.mark.parametrize("sizes", [8, [3, 16, 40]])
@pytest.mark.parametrize("may_be_short", [False, True])
def test_buckets_get_the_same_batches(may_be_short, sizes, bad):
    path = records.write("rows.tfr", range(300), bad=bad)

    def build():
        n = number(path)
        options = {"allow_smaller_final_batch": may_be_short, "keep_input": n % 11 > 0}
        return lambda: tf.contrib.training.bucket_by_sequence_length(
            tf.to_int32(n % 9), [n, tf.range(n % 9)], sizes, [2, 6], dynamic_pad=True, **options
        )

    got, want, said = both_ways(build)
    assert not any(each.startswith("not") for each in said) and len(said) == 1, said
    if bad is None:
        assert_same(*(sorted(each, key=lambda batch: batch[1][0][0]) for each in (got, want)))
    else:  # The error stops the threads that move batches, at any moment.
        assert got[-1] == want[-1] == "InvalidArgumentError"
        assert all(batch[1][0].max() < bad for batch in got[:-1])


@pytest.mark.parametrize("kept_back", [0, 21])
@pytest.mark.parametrize("kind", ["py_func", "generator", "fed queue"])
def test_no_chunk_waits_for_records_that_need_its_batch(kind, kept_back):
    pending = queue.Queue()
    with engine() as said, tfcompat.graph():
        fed, values = tf.FIFOQueue(100, tf.int64, [[]]), tf.placeholder(tf.int64, [None])
        feed, close = fed.enqueue_many([values]), fed.close(cancel_pending_enqueues=True)
        taken = iter(pending.get, None)
        if kind == "py_func":
            n = tf.reshape(tf.py_func(lambda: next(taken), [], tf.int64), [])
        elif kind == "generator":
            dataset = tf.data.Dataset.from_generator(lambda: taken, tf.int64, [])
            n = dataset.make_one_shot_iterator().get_next()
        else:
            n = fed.dequeue()
        batch, got = tf.train.shuffle_batch([n], 30, 500, kept_back), []
        with running() as sess:
            try:
                for start in range(0, 150, 30):
                    numbers = range(start + kept_back if start else 0, start + kept_back + 30)
                    if kind == "fed queue":
                        sess.run(feed, {values: list(numbers)})
                    for each in numbers:
                        pending.put(each)
                    got += sess.run(batch, options=tf.RunOptions(timeout_in_ms=20000)).tolist()
            finally:
                pending.put(None)
                sess.run(close)
    assert len(set(got)) == 150 and said[-1] == "sped up"


@pytest.mark.parametrize(("capacity", "kept_back"), [(300, 100), (12, 11), (40, 0)])
def test_a_shuffle_under_the_graphs_seed_repeats_at_any_pace(capacity, kept_back):
    path = per_record.write("rows.tfr", per_record.examples(500))

    def numbers(seed, pause):
        with engine() as said, tfcompat.graph():
            tf.set_random_seed(seed)
            row = tf.parse_single_example(read(path), per_record.FEATURES)
            batch = tf.train.shuffle_batch([row["n"], row["ids"]], 25, capacity, kept_back)
            with running() as sess:
                got = [time.sleep(pause) or sess.run(batch) for _ in range(20)]
        assert said == ["sped up"]
        for n, ids in got:
            lengths = np.bincount(ids.indices[:, 0], minlength=25)
            assert lengths.tolist() == [each % 4 if each % 5 else 0 for each in n]
        return np.concatenate([n for n, _ in got]).tolist()

    first = numbers(1, 0)
    assert sorted(first) == list(range(500)) != first
    assert first == numbers(1, 0.005) != numbers(2, 0)


def test_a_small_capacity_is_pointed_out():
    with engine() as said, tfcompat.graph():
        drain(tf.train.batch([tf.train.range_input_producer(20000, 1).dequeue()], 16))
    assert said == ["sped up", "sped up; with capacity=512 it would be faster still"]


def test_a_dataset_of_buckets_can_be_left_early():
    path = records.write("rows.tfr", range(5000))

    def build():
        n = number(path, epochs=None)
        return tf.contrib.training.bucket([n], tf.to_int32(n % 3), 8, 3, capacity=4)[1]

    first = next(iter(tfcompat.dataset(build)))
    assert len(set(first.numpy() % 3)) == 1
