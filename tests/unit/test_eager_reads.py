"""Rule 1: producers, readers, queues and iterators give real values."""

import threading

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support.records import batches, drain, number, parse, write


def test_the_parts_of_a_read_belong_to_one_record():
    reader, names = tf.TFRecordReader(), tf.train.string_input_producer([write("a", [5, 6])])
    key, value = reader.read(names)
    n = parse(value)
    assert (n.numpy(), key.numpy(), (n * 2).numpy(), int(n), np.array(n)) == (5, b"a:0", 10, 5, 5)
    assert "numpy=5" in repr(n).replace("np.int64(5)", "5")
    assert parse(reader.read(names).value).numpy() == 6
    assert n.numpy() == 5


def test_a_loop_of_reads_gives_each_record_and_then_ends():
    reader = tf.TFRecordReader()
    names = tf.train.string_input_producer([write("a", range(100))], num_epochs=2)
    assert drain(lambda: parse(reader.read(names).value)) == 2 * list(range(100))
    assert int(reader.num_records_produced()) == 200
    assert int(reader.num_work_units_completed()) == 2


def test_reads_that_nobody_looks_at_still_end_with_the_data():
    reader = tf.TFRecordReader()
    names = tf.train.string_input_producer([write("a", range(70))], num_epochs=1)
    values = []
    with pytest.raises(tf.errors.OutOfRangeError):
        while True:
            values.append(reader.read(names).value)
    assert [int(parse(each)) for each in values[::23]] == [0, 23, 46, 69]
    assert len(values) == 70


def test_read_up_to_and_reset():
    reader = tf.TFRecordReader()
    names = tf.train.string_input_producer([write("a", range(5)), write("b", [9])], 1, False)
    assert len(reader.read_up_to(names, 3).values.numpy()) == 3
    reader.reset()
    assert int(parse(reader.read(names).value)) == 9


def test_the_other_readers(tmp_path):
    (tmp_path / "f").write_bytes(b"ab\ncd")
    with tf.python_io.TFRecordWriter("g", "GZIP") as writer:
        writer.write(b"packed")
    for reader, path, values in [
        (tf.FixedLengthRecordReader(2, 1), "f", [b"b\n", b"cd"]),
        (tf.TextLineReader(1), "f", [b"cd"]),
        (tf.WholeFileReader("whole"), "f", [b"ab\ncd"]),
        (tf.IdentityReader(), "f", [b"f"]),
        (tf.TFRecordReader(None, tf.python_io.TFRecordOptions("GZIP")), "g", [b"packed"]),
    ]:
        value = reader.read(tf.train.string_input_producer([path], 1)).value
        assert batches(value, 9) == [values]


def test_producers_give_values():
    assert drain(tf.train.range_input_producer(3, 2, shuffle=False).dequeue) == [0, 1, 2] * 2
    x, y = tf.train.slice_input_producer([tf.constant([1, 2, 3]), np.array([-1, -2, -3])])
    assert int(x) == -int(y)
    write("a.tfr", [4])
    matched = tf.train.string_input_producer(tf.train.match_filenames_once("*.tfr"), 1)
    assert drain(matched.dequeue) == [b"./a.tfr"]


def test_a_record_that_was_looked_at_is_not_lost_to_its_batch():
    n = number(write("a", range(4)))
    assert int(n) == 0
    assert batches(n * 10, 3) == [[0, 10, 20], [30]]


def test_a_hand_made_queue_acts_at_once():
    queue = tf.FIFOQueue(5, [tf.int32, tf.string], [[], []], names=["n", "s"])
    queue.enqueue({"n": 1, "s": "a"})
    queue.enqueue_many({"n": tf.constant([2, 3]), "s": ["b", "c"]})
    first, second = queue.dequeue(), queue.dequeue()
    assert (int(second["n"]), first["s"].numpy(), int(queue.size())) == (2, b"a", 1)
    with pytest.raises(ValueError):
        queue.enqueue({"n": [1, 2], "s": "a"})
    queue.close()
    assert queue.dequeue_up_to(4)["n"].numpy().tolist() == [3]
    with pytest.raises(tf.errors.OutOfRangeError):
        queue.dequeue()
    assert isinstance(queue, tf.FIFOQueue) and isinstance(queue, tf.QueueBase)


def test_one_queue_can_fill_another():
    source, target = tf.train.range_input_producer(3, 1, False), tf.FIFOQueue(5, tf.int32, [[]])
    for _ in range(3):
        target.enqueue(source.dequeue() + 10)
    assert target.dequeue_many(3).numpy().tolist() == [10, 11, 12]


def test_a_thread_can_feed_a_batch():
    queue = tf.FIFOQueue(2, tf.int32, [[]])
    feeder = threading.Thread(target=lambda: [queue.enqueue(n) for n in range(7)] + [queue.close()])
    feeder.start()
    assert batches(queue.dequeue() * 2, 4) == [[0, 2, 4, 6], [8, 10, 12]]
    feeder.join()


def test_dequeues_that_had_to_wait_keep_their_order():
    queue = tf.FIFOQueue(5, tf.int32, [[]])
    early = [queue.dequeue() for _ in range(3)]
    queue.enqueue_many([[0, 1, 2, 3]])
    assert int(early[1]) == 1
    assert [int(each) for each in (queue.dequeue(), early[2], early[0])] == [3, 2, 0]


def test_a_thread_may_end_between_a_read_and_its_batch(capfd):
    thread = threading.Thread(target=number, args=[write("a", [1])])
    thread.start()
    thread.join()
    assert tf.constant(1).numpy() == 1 and "Exception" not in capfd.readouterr().err


def test_a_reader_takes_names_from_a_hand_made_queue():
    names = tf.FIFOQueue(2, tf.string)
    names.enqueue(write("a", [1, 2, 3]))
    names.close()
    assert batches(parse(tf.TFRecordReader().read(names).value), 2) == [[1, 2], [3]]


def test_a_value_that_was_read_can_train_a_variable():
    weight = tf.Variable(0.0)
    reader, names = tf.TFRecordReader(), tf.train.string_input_producer([write("a", [1, 2, 3])])
    for _ in range(3):
        x = tf.to_float(parse(reader.read(names).value))
        with tf.GradientTape() as tape:
            loss = weight * x
        weight.assign_add(tape.gradient(loss, weight))
    assert weight.numpy() == 6


def test_assignments_and_prints_after_a_read_happen_at_once(capfd):
    total = tf.Variable(0, dtype=tf.int64)
    n = number(write("a", [7]))
    total.assign_add(n)
    tf.print("the record is", n)
    assert (int(n), total.numpy()) == (7, 7)
    assert "the record is 7" in capfd.readouterr().err


def test_a_dataset_can_be_made_while_a_read_waits():
    n = number(write("a", range(4)))
    other = tf.data.Dataset.from_tensor_slices(tf.constant([10, 20, 30, 40], tf.int64))
    element = other.make_one_shot_iterator().get_next()
    pair = tf.train.batch([n, element], 4)
    assert [each.numpy().tolist() for each in pair] == [[0, 1, 2, 3], [10, 20, 30, 40]]


def test_a_dataset_can_be_looped_over_while_a_read_waits():
    dataset = tf.data.Dataset.range(2)
    number(write("a", [1]))
    assert [int(each) for each in dataset] == [0, 1]


def test_a_reader_made_eagerly_also_reads_in_a_graph():
    reader = tf.TFRecordReader()
    with tfcompat.graph():
        n = parse(reader.read(tf.train.string_input_producer([write("a", [3])])).value)
        with tf.train.MonitoredSession() as sess:
            assert sess.run(n) == 3


def test_a_batch_of_one_is_a_number():
    batch = tf.train.batch([number(write("a", [3]))], 1)
    assert (int(batch), float(batch)) == (3, 3.0)
