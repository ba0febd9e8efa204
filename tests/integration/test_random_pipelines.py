"""A random pipeline gives the same records sped up, not sped up, and in any kind of eager loop.

To try other seeds, set PIPELINE_SEEDS to the first and the last, such as 100-500.
"""

import os
import random
import threading

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record, random_records
from tests.support.random_ops import chain

FIRST, LAST = map(int, os.environ.get("PIPELINE_SEEDS", "0-17").split("-"))
SINKS = ["batch", "padded", "shuffle", "join", "maybe", "threads", "map", "map", "fused"]
READERS = {"csv": tf.TextLineReader, "raw": lambda: tf.FixedLengthRecordReader(49)}
DATASETS = {
    "csv": tf.data.TextLineDataset,
    "raw": lambda files: tf.data.FixedLengthRecordDataset(files, 49),
}


class Pipeline:
    """The parts of a pipeline, which a loop can put together in more than one way."""

    def __init__(self, seed):
        self.seed, self.trace = seed, []
        choose = random.Random(-seed - 1).choice
        self.kind = choose(["example"] * 4 + ["sequence", "sequence", "csv", "raw"])
        self.sink, self.size = choose(SINKS), choose([16, 17, 32, 64])
        self.capacity, self.drops = choose([32, 100, 1000]) + self.size, choose([True, False])
        self.files = [f"{self.kind}{part}" for part in range(4)]
        self.is_a_dataset = self.sink in ("map", "fused")
        self.keeps_the_order = self.sink not in ("shuffle", "join", "threads")
        self.table = tf.contrib.lookup.index_table_from_tensor(
            random_records.WORDS[1:5], num_oov_buckets=choose([0, 2])
        )
        values, use_resource = np.arange(5, dtype="f") / 2, choose([True, tf.executing_eagerly()])
        if self.is_a_dataset:
            self.weights = tf.constant(values)
        else:
            self.weights = tf.Variable(values, use_resource=use_resource)
            self.names = tf.train.string_input_producer(self.files, 1, shuffle=False)

    def per_record(self, record):
        kinds = self.sink == "padded", self.sink != "maybe"
        return chain(self.seed, self.kind, record, self.table, self.weights, *kinds, self.trace)

    def iterator(self):
        data = DATASETS.get(self.kind, tf.data.TFRecordDataset)(self.files)

        def per_record(record):
            return tuple(self.per_record(record))

        if self.sink == "map":
            data = data.map(per_record).batch(self.size, self.drops)
        else:
            fuse = tf.data.experimental.map_and_batch
            data = data.apply(fuse(per_record, self.size, drop_remainder=self.drops))
        return data.make_initializable_iterator()

    def readers(self):
        make = READERS.get(self.kind, tf.TFRecordReader)
        return [make() for _ in range(2 if self.sink == "join" else 1)]

    def read(self, readers):
        return [each.read(self.names).value for each in readers]

    def rows(self, records):
        rows = list(map(self.per_record, records))
        return rows, rows[0][0] % 3 > 0

    def batch(self, rows, keep):
        size, options = self.size, dict(capacity=self.capacity, allow_smaller_final_batch=True)
        if self.sink == "shuffle":
            options.update(min_after_dequeue=20, num_threads=2)
            return tf.train.shuffle_batch(rows[0], size, **options)
        if self.sink == "join":
            return tf.train.batch_join(rows, size, **options)
        if self.sink == "maybe":
            return tf.train.maybe_batch(rows[0], keep, size, **options)
        threads = 3 if self.sink == "threads" else 1
        return tf.train.batch(rows[0], size, threads, dynamic_pad=self.sink == "padded", **options)


def builds_once(pipeline):
    rows = pipeline.rows(pipeline.read(pipeline.readers()))
    return lambda: pipeline.batch(*rows)


def repeats_the_ops(pipeline):
    records = pipeline.read(pipeline.readers())
    return lambda: pipeline.batch(*pipeline.rows(records))


def repeats_the_read(pipeline):
    readers = pipeline.readers()
    return lambda: pipeline.batch(*pipeline.rows(pipeline.read(readers)))


def repeats_the_reader(pipeline):
    return lambda: pipeline.batch(*pipeline.rows(pipeline.read(pipeline.readers())))


def prints_a_record(pipeline):
    records = pipeline.read(pipeline.readers())
    assert str(records[0])
    rows = pipeline.rows(records)
    return lambda: pipeline.batch(*rows)


def is_a_generator(pipeline):
    def generate(readers):
        while True:
            yield pipeline.batch(*pipeline.rows(pipeline.read(readers)))

    return generate(pipeline.readers()).__next__


def is_traced(pipeline):
    return tf.contrib.eager.defun(builds_once(pipeline), autograph=False)


def changes_a_constant(pipeline):
    if pipeline.sink in ("shuffle", "maybe"):  # They read ahead, and so refuse this.
        return repeats_the_read(pipeline)
    readers, steps = pipeline.readers(), iter(range(1000))

    def draw():
        (rows, keep), step = pipeline.rows(pipeline.read(readers)), next(steps)
        numbers, *rest = pipeline.batch([[row[0] + step, *row[1:]] for row in rows], keep)
        return [numbers - step, *rest]

    return draw


def has_two_threads(pipeline):
    draw, batches = builds_once(pipeline), []
    threads = [
        threading.Thread(target=lambda: batches.extend(per_record.drain_eagerly(draw)))
        for _ in range(2)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    ordered = iter(sorted(batches, key=lambda batch: int(batch[0][0])))

    def replay():
        for batch in ordered:
            return batch
        raise tf.errors.OutOfRangeError(None, None, "")

    return replay


LOOPS = [
    builds_once,
    repeats_the_ops,
    repeats_the_read,
    repeats_the_reader,
    prints_a_record,
    is_a_generator,
    is_traced,
    changes_a_constant,
    has_two_threads,
]


def in_a_graph(seed, is_sped_up):
    with per_record.engine(is_sped_up), tfcompat.graph():
        pipeline = Pipeline(seed)
        if not pipeline.is_a_dataset:
            return pipeline, per_record.drain(builds_once(pipeline)())
        iterator = pipeline.iterator()
        tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, iterator.initializer)
        return pipeline, per_record.drain(iterator.get_next())


def eagerly(seed, loop):
    pipeline = Pipeline(seed)
    draw = pipeline.iterator().get_next if pipeline.is_a_dataset else loop(pipeline)
    return per_record.drain_eagerly(draw)


def by_record(batches):
    """Each record's arrays, in the order of the records' numbers."""
    records = []
    for batch in batches:
        for at in range(len(np.array(batch[0]))):
            records.append([row_of(part, at) for part in batch])
    return sorted(records, key=lambda record: int(record[0]))


def row_of(part, at):
    if not hasattr(part, "dense_shape"):
        return np.array(part)[at, ...]
    indices, values = np.array(part.indices), np.array(part.values)
    return [indices[indices[:, 0] == at, 1:], values[indices[:, 0] == at]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("records")
    random_records.write_data(path)
    return path


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_every_way_gives_the_same_records(seed, folder, monkeypatch):
    monkeypatch.chdir(folder)
    pipeline, want = in_a_graph(seed, is_sped_up=False)
    loop = LOOPS[seed % len(LOOPS)]
    print(pipeline.kind, pipeline.sink, pipeline.size, loop.__name__, *pipeline.trace)
    assert not any(isinstance(each, str) for each in want) and len(want) > 1
    for got in (in_a_graph(seed, is_sped_up=True)[1], eagerly(seed, loop)):
        assert not any(isinstance(each, str) for each in got), got[-1]
        if pipeline.keeps_the_order:
            per_record.assert_same(got, want, exactly=False)
        else:
            per_record.assert_same(by_record(got), by_record(want), exactly=False)
