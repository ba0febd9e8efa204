"""An abandoned eager pipeline lets go of its threads and its graph. `benchmarks` has the sizes."""

import gc
import threading
import weakref

import tensorflow as tf

from tests.support.records import number, parse, write


def queue_threads():
    gc.collect()
    return sum(thread.name == "tfcompat-queue" for thread in threading.enumerate())


def test_dropping_the_last_tensor_stops_the_threads_and_frees_the_graph():
    before = queue_threads()
    n = number(write("a", range(9)), epochs=None)
    batch = tf.train.shuffle_batch([n], 2, 9, 3, num_threads=3)
    graph = weakref.ref(n.graph)
    del n
    assert queue_threads() == before + 4
    del batch
    assert queue_threads() == before and graph() is None


def test_abandoned_pipelines_do_not_pile_up_when_nobody_collects():
    write("a", range(9))
    before = queue_threads()
    gc.disable()
    try:
        for _ in range(40):
            tf.train.batch([number("a", epochs=None)], 2)
        assert (
            sum(thread.name == "tfcompat-queue" for thread in threading.enumerate()) < before + 40
        )
    finally:
        gc.enable()


def test_a_stream_over_an_array_goes_with_the_array():
    before = queue_threads()
    rows = tf.constant([1, 2, 3])
    tf.train.batch([rows], 2, enqueue_many=True)
    assert queue_threads() == before + 1
    del rows
    assert queue_threads() == before


def test_draws_and_reads_do_not_grow_the_graph():
    reader, names = tf.TFRecordReader(), tf.train.string_input_producer([write("a", range(9))])
    n = number("a", epochs=None)
    sizes = []
    for _ in range(3):
        for _ in range(20):
            tf.train.batch([n], 2)
            parse(reader.read(names).value).numpy()
        sizes.append(len(n.graph.get_operations()))
    assert len(set(sizes)) == 1
