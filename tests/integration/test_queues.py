"""Queue runners that work in chunks keep all that a program can see of its reader and queue."""

import gzip
import threading
import time

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record, records
from tests.support.per_record import assert_same, both_ways, drain, engine, read, running
from tests.support.records import REST, number, parse

pytestmark = per_record.needs_the_engine
TOKENS = {**records.SPEC, "ids": tf.VarLenFeature(tf.int64)}


@pytest.fixture
def said():
    with engine() as verdicts, tfcompat.graph():
        yield verdicts


def numbers(events):
    return [n for batch in events if not isinstance(batch, str) for n in batch.tolist()]


def settled(sess, tensor, value):
    """The value of `tensor` a moment after it has reached `value`."""
    deadline = time.monotonic() + 20
    while sess.run(tensor) < value and time.monotonic() < deadline:
        time.sleep(0.01)
    time.sleep(0.1)
    return sess.run(tensor)


def batch_queue():
    return tf.get_collection(tf.GraphKeys.QUEUE_RUNNERS)[-1].queue


def tokens(count=100, **options):
    path = per_record.write("tokens.tfr", per_record.examples(count))
    return tf.train.batch(tf.parse_single_example(read(path), TOKENS), 8, **options)


# A batch that is only fetched comes from a column queue. An op takes its own from the real queue.
both_sinks = pytest.mark.parametrize(
    "use", [lambda batch: batch, lambda batch: batch + 0], ids=["columns", "queue"]
)


@both_sinks
@pytest.mark.parametrize("at", [0, 1, 2, 9, 40, 700])
@pytest.mark.parametrize("damage", ["flipped", "cut"])
def test_records_before_a_damaged_one_arrive(damage, at, use, said):
    records.write("good.tfr", range(200, 210))
    with open(records.write("a b:c.tfr", range(1000, 1800)), "rb") as whole:
        content = bytearray(whole.read())
    start = len(content) // 800 * at
    content[start + 14] ^= 1
    with open("a b:c.tfr", "wb") as damaged:
        damaged.write(content if damage == "flipped" else content[: start + 13])
    batch = tf.train.batch([number("good.tfr", "a b:c.tfr")], 7, capacity=600, **REST)
    events = drain(use(batch))
    assert said == ["sped up"]
    assert numbers(events) == [*range(200, 210), *range(1000, 1000 + at)]
    assert events[-1] == "DataLossError"


def test_a_large_queue_that_feeds_a_model_keeps_its_order_and_can_be_left(said):
    path = records.write("rows.tfr", range(3000))
    batch = tf.train.batch([tf.fill([4000], number(path, epochs=2))], 50, 3, capacity=1000)
    first_column, size = batch[:, 0], batch_queue().size()
    assert numbers(drain(first_column)) == 2 * list(range(3000)) and said == ["sped up"]
    with tf.train.MonitoredSession() as sess:
        assert sess.run(first_column).tolist() == list(range(50))
        assert settled(sess, size, 1000) == 1000


def test_a_programs_own_kind_of_runner_works_beside_one_that_is_sped_up(said):
    class OwnRunner:
        def create_threads(self, sess, coord=None, daemon=False, start=False):
            return []

    tf.train.add_queue_runner(OwnRunner())
    batch = tf.train.batch([number(records.write("rows.tfr", range(100)))], 10, capacity=200)
    assert numbers(drain(batch)) == list(range(100)) and said == ["sped up"]


def test_records_before_the_damage_in_a_compressed_file_arrive():
    with open(records.write("plain.tfr", range(30000)), "rb") as plain:
        packed = gzip.compress(plain.read())
    with open("rows.gz", "wb") as cut:
        cut.write(packed[: len(packed) // 50])

    def build():
        options = tf.python_io.TFRecordOptions(tf.python_io.TFRecordCompressionType.GZIP)
        n = parse(read("rows.gz", reader=tf.TFRecordReader(options=options)))
        return lambda: tf.train.batch([n], 64, capacity=2000, **REST)

    got, want, _ = both_ways(build)
    assert len(want) > 3
    assert_same(got, want)


@both_sinks
@pytest.mark.parametrize("threads", [1, 5])
def test_files_of_every_length_keep_their_order(threads, use, said):
    lengths = [0, 1, 1, 2, 3, 0, 10, 11, 66, 67, 600, 1]
    ends = np.cumsum(lengths)
    paths = [
        records.write(f"{at}.tfr", range(end - n, end))
        for at, (n, end) in enumerate(zip(lengths, ends))
    ]
    reader = tf.TFRecordReader()
    counters = [reader.num_records_produced(), reader.num_work_units_completed()]
    batch = use(tf.train.batch([parse(read(*paths, reader=reader, epochs=2))], 6, threads, 64))
    with running() as sess:
        got = numbers([sess.run(batch) for _ in range(2 * ends[-1] // 6)])
        with pytest.raises(tf.errors.OutOfRangeError, match="is closed and has insufficient"):
            sess.run(batch)
        assert sess.run(counters) == [2 * ends[-1], 2 * len(paths)]
    assert (said, got) == (["sped up"], 2 * list(range(ends[-1])))


@pytest.mark.parametrize("eagerly", [False, True])
@pytest.mark.parametrize("kind", ["lines", "fixed", "whole", "identity", "slices"])
def test_every_source(kind, eagerly):
    names = [f"{n}.txt" for n in range(30)]
    for n, name in enumerate(names):
        with open(name, "wb") as text:
            text.write(b"head\r\n" + b"%02d\r\n" % n * (n if kind != "whole" else 1))
    readers = {
        "lines": lambda: tf.TextLineReader(skip_header_lines=1),
        "fixed": lambda: tf.FixedLengthRecordReader(2, header_bytes=6, hop_bytes=4),
        "whole": tf.WholeFileReader,
        "identity": tf.IdentityReader,
    }

    def build():
        if kind == "slices":
            row = tf.train.slice_input_producer([names, np.eye(30, 50)], 3, shuffle=False)
        else:
            row = readers[kind]().read(tf.train.string_input_producer(names, 1, shuffle=False))
        return lambda: tf.train.batch(list(row), 8, **REST)

    got, want, said = both_ways(build, eagerly)
    assert said == ["sped up"]
    assert_same(got, want)


@pytest.mark.parametrize("eagerly", [False, True])
@pytest.mark.parametrize("kind", ["maybe", "maybe sparse", "many", "maybe many", "seeded shuffle"])
def test_every_batch_function(kind, eagerly):
    path = per_record.write("rows.tfr", per_record.examples(70))

    def build():
        row = tf.parse_single_example(read(path), per_record.FEATURES)
        n, keep, many = row["n"], row["n"] % 3 > 0, {"enqueue_many": True, "capacity": 200, **REST}
        return {
            "maybe": lambda: tf.train.maybe_batch([n, row["x"]], keep, 8, **REST),
            "maybe sparse": lambda: tf.train.maybe_batch([n, row["ids"]], keep, 8, **REST),
            "many": lambda: tf.train.batch([row["x"]], 50, **many),
            "maybe many": lambda: tf.train.maybe_batch([row["x"]], keep, 50, **many),
            "seeded shuffle": lambda: tf.train.shuffle_batch([n], 8, 101, 100, seed=4, **REST),
        }[kind]

    got, want, said = both_ways(build, eagerly)
    assert said == ["sped up"]
    assert_same(got, want)


@both_sinks
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_a_join_gives_each_record_once_in_chunks_smaller_than_a_batch(is_shuffled, use, said):
    sources = [[number(records.write(f"{k}.tfr", range(k, 3000, 3)))] for k in range(3)]
    if is_shuffled:
        batch = tf.train.shuffle_batch_join(sources, 64, 1000, 100, **REST)
    else:
        batch = tf.train.batch_join(sources, 64, 1000, **REST)
    got = numbers(drain(use(batch)))
    assert (said, sorted(got)) == (["sped up"], list(range(3000)))
    if not is_shuffled:
        assert all([n for n in got if n % 3 == k] == list(range(k, 3000, 3)) for k in range(3))


@pytest.mark.parametrize("shapes", [None, [[]]])
def test_a_queue_of_raw_records_before_the_batch(shapes, said):
    raw = tf.RandomShuffleQueue(100, 20, [tf.string], shapes)
    record = read(records.write("rows.tfr", range(500)))
    tf.train.add_queue_runner(tf.train.QueueRunner(raw, [raw.enqueue([record])]))
    n = parse(raw.dequeue())
    got = numbers(drain(tf.train.batch_join([[n]] * 3, 16, **REST)))
    assert (said, sorted(got)) == (["sped up"] * 2, list(range(500)))


@both_sinks
def test_it_reads_no_further_ahead_than_the_threads_did(use, said):
    reader = tf.TFRecordReader()
    produced = reader.num_records_produced()
    n = parse(read(records.write("rows.tfr", range(2000)), reader=reader))
    batch, size = use(tf.train.batch([n], 20, 3, 150)), batch_queue().size()
    with running() as sess:
        assert settled(sess, size, 150) == 150
        assert 150 < settled(sess, produced, 151) <= 153
        assert sess.run(batch).tolist() == list(range(20))
        assert 170 < settled(sess, produced, 171) <= 173
        assert 170 < sess.run(n) <= 173


def test_names_that_the_program_hands_out_one_at_a_time(said):
    names, name = tf.FIFOQueue(4, tf.string, [[]]), tf.placeholder(tf.string, [])
    batch, give = (
        tf.train.batch([parse(tf.TFRecordReader().read(names).value)], 10),
        names.enqueue(name),
    )
    close = names.close(cancel_pending_enqueues=True)
    with running() as sess:
        for start in (0, 10, 20):
            path = records.write(f"{start}.tfr", range(start, start + 10))
            assert sess.run([batch, give], {name: path})[0].tolist() == list(
                range(start, start + 10)
            )
        sess.run(close)
    assert said == ["sped up"]


def test_the_graph_looks_untouched_and_may_be_final(said):
    batch = tf.train.batch([number(records.write("rows.tfr", range(50)))], 8)
    graph, start = tf.get_default_graph(), tf.local_variables_initializer()
    before = graph.as_graph_def(add_shapes=True), graph.get_operations()
    graph.finalize()
    for _ in range(2):
        with tf.Session() as sess:
            sess.run(start)
            coord = tf.train.Coordinator()
            threads = tf.train.start_queue_runners(sess, coord)
            assert sess.run(batch).tolist() == list(range(8))
            coord.request_stop()
            coord.join(threads)
    assert (graph.as_graph_def(add_shapes=True), graph.get_operations()) == before
    assert graph.finalized
    assert said == ["sped up"] * 2


@pytest.mark.parametrize("way", ["dequeue", "callable", "partial run", "part fed", "op", "closed"])
def test_other_uses_of_the_queue_lose_no_record(way, said):
    batch = tokens(capacity=40)
    n, queue = batch["n"], batch_queue()
    size, doubled, is_closed = queue.size(), n * 2, queue.is_closed()
    with running() as sess:
        assert sess.run(doubled).tolist() == list(range(0, 16, 2))
        settled(sess, size, 40)
        if way == "dequeue":
            assert sess.run(queue.dequeue_many(8))[1].tolist() == list(range(8, 16))
        elif way == "callable":
            from tensorflow.core.protobuf.config_pb2 import CallableOptions

            run = sess._make_callable_from_options(CallableOptions(fetch=[n.name]))
            assert run()[0].tolist() == list(range(8, 16))
        elif way == "partial run":
            assert sess.partial_run(sess.partial_run_setup([n]), n).tolist() == list(range(8, 16))
        elif way == "part fed":
            assert sess.run([doubled, batch["ids"]], {n: [1] * 8})[0].tolist() == [2] * 8
        elif way == "op":
            sess.run(n.op)
        else:
            assert not sess.run([is_closed, n])[0]
        rest = [sess.run(batch) for _ in range(10)]
    assert numbers([each["n"] for each in rest]) == list(range(16, 96))
    lengths = [np.bincount(each["ids"].indices[:, 0], minlength=8) for each in rest]
    assert numbers(lengths) == [n % 4 if n % 5 else 0 for n in range(16, 96)]
    assert said == ["sped up"]


def test_a_run_that_was_waiting_before_the_runners_started(said):
    batch, got = tf.train.batch([number(records.write("rows.tfr", range(50)))], 8), []
    with tf.Session() as sess:
        sess.run(tf.local_variables_initializer())
        early = threading.Thread(target=lambda: got.append(sess.run(batch).tolist()))
        early.start()
        time.sleep(0.3)
        coord = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(sess, coord)
        early.join(20)
        coord.request_stop()
        coord.join(threads)
    assert got == [list(range(8))]


def test_a_timeout_and_a_closed_session_end_the_wait(said):
    batch = tf.train.batch([number(records.write("rows.tfr", range(50)), epochs=None)], 8)
    names, rows = tf.get_collection(tf.GraphKeys.QUEUE_RUNNERS)
    sess, coord = tf.Session(), tf.train.Coordinator(clean_stop_exception_types=[Exception])
    threads = rows.create_threads(sess, coord, start=True)
    with pytest.raises(tf.errors.DeadlineExceededError):
        sess.run(batch, options=tf.RunOptions(timeout_in_ms=100))
    threads += names.create_threads(sess, coord, start=True)
    assert sess.run(batch).tolist() == list(range(8))
    sess.close()
    for thread in threads:
        thread.join(20)
        assert not thread.is_alive()


def test_consumers_in_several_threads_share_the_batches(said):
    n = number(records.write("rows.tfr", range(4000)))
    batch, got = tf.train.shuffle_batch([n], 50, 60, 30, num_threads=2), []
    with running() as sess:

        def consume():
            got.extend([sess.run(batch) for _ in range(20)])

        consumers = [threading.Thread(target=consume) for _ in range(4)]
        for thread in consumers:
            thread.start()
        for thread in consumers:
            thread.join(60)
    assert sorted(numbers(got)) == list(range(4000))


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_without_a_coordinator_the_other_threads_go_on_after_a_bad_record(said):
    n = number(records.write("rows.tfr", range(300), bad=123))
    batch = tf.train.batch([n], 23, num_threads=3, capacity=200)
    with tf.Session() as sess:
        sess.run(tf.local_variables_initializer())
        threads = tf.train.start_queue_runners(sess)
        got = numbers([sess.run(batch) for _ in range(13)])
        for thread in threads:
            thread.join(20)
    assert got == [n for n in range(300) if n != 123]


def test_a_record_of_the_wrong_shape_is_the_queues_own_error():
    path = per_record.write("rows.tfr", [b"abc"] * 40 + [b"abcd"] + [b"abc"] * 40)

    def build():
        row = tf.decode_raw(read(path), tf.uint8)
        return lambda: tf.train.batch([row], 7, shapes=[[3]], **REST)

    got, want, _ = both_ways(build)
    assert want[-1] == "InvalidArgumentError"
    assert_same(got, want)


def test_large_records_go_in_short_chunks(said):
    path = per_record.write("large.tfr", [bytes([n]) * 100_000 for n in range(30)])
    got = numbers(drain(tf.train.batch([tf.decode_raw(read(path), tf.uint8)[0]], 4, **REST)))
    assert got == list(range(30))
    assert said == ["sped up"]


@pytest.mark.parametrize(
    "reason", ["eagerly", "second read", "same source", "takes many", "capacity", "position"]
)
def test_what_is_left_alone_is_explained(reason, said):
    reader = tf.TFRecordReader()
    names = tf.train.string_input_producer([records.write("rows.tfr", range(16))], 1)
    n, options = parse(reader.read(names).value), {}
    if reason == "eagerly":
        n = tf.reshape(tf.py_function(abs, [n], tf.int64), [])
    elif reason == "second read":
        n += parse(reader.read(names).value)
    elif reason == "same source":
        tf.train.batch([n], 2)
    elif reason == "takes many":
        n, options = reader.read_up_to(names, 4).keys, {"enqueue_many": True}
    elif reason == "capacity":
        options = {"capacity": 4}
    else:
        reader.reset()
    drain(tf.train.batch([n], 2, **options))
    assert said[-1].startswith("not sped up: ")
    assert reason in said[-1]
