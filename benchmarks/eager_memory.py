"""Shows that eager pipelines leave the process's threads and memory flat.

usage: tfcompat run benchmarks/eager_memory.py     (Linux only; about three minutes)
"""

import gc
import os
import tempfile
from pathlib import Path

import tensorflow as tf

tf.enable_eager_execution()
PIPELINES, DRAWS, CHECKS = 1000, 100_000, 5
SPEC = {"x": tf.FixedLenFeature([250], tf.float32)}


def usage():
    """Threads, native ones included, and resident megabytes."""
    gc.collect()
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["Threads"]), int(status["VmRSS"].split()[0]) / 1024


def measure(label, count, step):
    """Each line is set against the first, which is taken after a fifth of the steps."""
    first = None
    for check in range(1, CHECKS + 1):
        for _ in range(count // CHECKS):
            step()
        threads, megabytes = usage()
        first = first or megabytes
        done = check * count // CHECKS
        print(
            f"{label:10} {done:7} {threads:4} threads {megabytes:6.0f} MB {megabytes / first:6.3f}x"
        )


def record(path):
    _, value = tf.TFRecordReader().read(tf.train.string_input_producer([path]))
    return tf.parse_single_example(value, SPEC)


def batch(row):
    return tf.train.shuffle_batch(row, 4, capacity=200, min_after_dequeue=50, num_threads=4)


with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "rows.tfrecord")
    example = tf.train.Example()
    example.features.feature["x"].float_list.value.extend(range(250))
    with tf.python_io.TFRecordWriter(path) as writer:
        for _ in range(1000):
            writer.write(example.SerializeToString())

    measure("pipelines", PIPELINES, lambda: batch(record(path)))
    row = record(path)
    measure("draws", DRAWS, lambda: batch(row))
    reader, names = tf.TFRecordReader(), tf.train.string_input_producer([path])
    measure("reads", DRAWS, lambda: reader.read(names).value.numpy())
