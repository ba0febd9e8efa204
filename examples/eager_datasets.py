"""Datasets from arrays, a generator and a text file, under 1.13's eager execution."""

import os
import tempfile

import numpy as np
import tensorflow as tf

tf.enable_eager_execution()


def show(label, dataset):
    iterator = dataset.make_one_shot_iterator()
    try:
        while True:
            print(label, np.array(iterator.get_next().numpy()).tolist())
    except tf.errors.OutOfRangeError:
        pass


def countdown(start):
    yield from range(start, 0, -1)


celsius = tf.data.Dataset.from_tensor_slices([0.0, 20.0, 100.0])
show("fahrenheit", celsius.map(lambda degrees: degrees * 1.8 + 32).batch(2))
show("countdown", tf.data.Dataset.from_generator(countdown, tf.int32, args=[3]).repeat(2).batch(6))

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "lines.txt")
    with open(path, "w") as lines:
        lines.write("old code\nruns on today\n")
    show("words", tf.data.TextLineDataset(path).map(lambda line: tf.string_split([line]).values))
