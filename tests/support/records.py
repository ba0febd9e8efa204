"""Small record files, and the legacy code that reads them."""

import numpy as np
import tensorflow as tf

SPEC = {"n": tf.FixedLenFeature([], tf.int64)}
REST = {"allow_smaller_final_batch": True}


def example(n, key="n"):
    message = tf.train.Example()
    message.features.feature[key].int64_list.value.append(n)
    return message.SerializeToString()


def write(path, numbers, bad=None):
    """The record of the number `bad` lacks the feature "n"."""
    with tf.python_io.TFRecordWriter(path) as writer:
        for n in numbers:
            writer.write(example(n, "other" if n == bad else "n"))
    return path


def parse(record):
    return tf.parse_single_example(record, SPEC)["n"]


def number(*paths, epochs=1):
    names = tf.train.string_input_producer(paths, epochs, shuffle=False)
    return parse(tf.TFRecordReader().read(names).value)


def drain(draw):
    """Every batch that `draw` gives, as lists."""
    got = []
    try:
        while len(got) < 1000:
            got.append(np.array(draw().numpy()).tolist())
    except tf.errors.OutOfRangeError:
        pass
    return got


def batches(tensor, size, **options):
    return drain(lambda: tf.train.batch([tensor], size, **REST, **options))
