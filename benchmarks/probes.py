"""The programs that `start_and_memory.py` launches. Each prints one line."""

import os
import sys
import time
from pathlib import Path

import tensorflow as tf

sys.path.insert(0, os.path.dirname(__file__))
import workloads  # noqa: E402


def first(workload):
    batch = workloads.LEGACY[workload]()()
    with tf.train.MonitoredSession() as sess:
        sess.run(batch)
        print("drawn", flush=True)


def resident(field):
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024


def peak(path, size, capacity, use):
    """The most bytes that the process gains while it fills its queue and reads the whole file."""
    size, capacity = int(size), int(capacity)
    record = tf.decode_raw(workloads.read(path, tf.FixedLengthRecordReader(size)), tf.uint8)
    batch_size = capacity // 50
    batch = tf.train.shuffle_batch(
        [tf.reshape(record, [size])], batch_size, capacity, capacity // 2, 4
    )
    fetch = batch if use == "fetched" else tf.reduce_max(batch)
    with tf.Session() as sess:
        sess.run(tf.constant(0))
    before = resident("VmRSS")
    with tf.train.MonitoredSession() as sess:
        for _ in range(2):
            time.sleep(1)
            for _ in range(os.path.getsize(path) // (2 * size * batch_size)):
                sess.run(fetch)
    print(resident("VmHWM") - before)


{"first": first, "peak": peak}[sys.argv[1]](*sys.argv[2:])
