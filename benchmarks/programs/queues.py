"""Queue pipelines as programs for TensorFlow 1.13 write them."""

import itertools

import numpy as np
import tensorflow as tf


def make_data():
    state = np.random.RandomState(2)
    with tf.python_io.TFRecordWriter("utterances.tfr") as writer:
        for length in state.randint(3, 60, 8000):
            example = tf.train.Example()
            feature = example.features.feature
            feature["ids"].int64_list.value.extend(state.randint(0, 3000, length))
            feature["speaker"].int64_list.value.append(length % 7)
            writer.write(example.SerializeToString())
    np.savetxt("measurements.csv", state.rand(20000, 12), "%.4f", ",")
    np.savetxt("outcomes.csv", state.randint(0, 3, 20000), "%d")


def _line(path):
    return tf.TextLineReader().read(tf.train.string_input_producer([path]))[1]


def _utterance():
    _, record = tf.TFRecordReader().read(tf.train.string_input_producer(["utterances.tfr"]))
    features = {"ids": tf.VarLenFeature(tf.int64), "speaker": tf.FixedLenFeature([], tf.int64)}
    row = tf.parse_single_example(record, features)
    return tf.sparse_tensor_to_dense(row["ids"]), row["speaker"]


def rows_looked_up_in_python():
    table = np.random.rand(5000, 24).astype(np.float32)
    (index,) = tf.train.slice_input_producer([np.arange(5000)])
    row, label = tf.py_func(lambda at: (table[at], at % 10), [index], [tf.float32, tf.int64])
    row.set_shape([24])
    label.set_shape([])
    return tf.train.shuffle_batch([row - 0.5, label], 64, 2000, 1000, num_threads=4), 64, None


def python_source():
    counter = itertools.count()
    row = tf.py_func(lambda: np.full(16, next(counter), np.float32), [], tf.float32)
    queue = tf.FIFOQueue(256, tf.float32, [[16]])
    tf.train.add_queue_runner(tf.train.QueueRunner(queue, [queue.enqueue(row)] * 2))
    return queue.dequeue_many(64), 64, None


def two_files_for_a_record():
    cells = tf.stack(tf.decode_csv(_line("measurements.csv"), [[0.0]] * 12))
    (label,) = tf.decode_csv(_line("outcomes.csv"), [[0]])
    return tf.train.batch([cells, label], 100, capacity=1000), 100, None


def bucketed_utterances():
    ids, speaker = _utterance()
    _, batch = tf.contrib.training.bucket_by_sequence_length(
        tf.size(ids), [ids, speaker], 32, [10, 20, 30, 40, 50], num_threads=2, dynamic_pad=True
    )
    return batch, 32, None


def pairs_of_neighbours():
    tf.set_random_seed(1)
    ids, _ = _utterance()
    batch = tf.train.shuffle_batch([ids[:-1], ids[1:]], 256, 20000, 10000, enqueue_many=True)
    return batch, 256, None


def default_capacity():
    cells = tf.decode_csv(_line("measurements.csv"), [[0.0]] * 12)
    return tf.train.batch([tf.stack(cells[1:]), cells[0]], 32), 32, None


WORKLOADS = [
    rows_looked_up_in_python,
    python_source,
    two_files_for_a_record,
    bucketed_utterances,
    pairs_of_neighbours,
    default_capacity,
]
