"""A parallel interleave calls Python only for the inputs of its current cycle."""
import time

import tensorflow as tf

opened = set()


def read(file):
    opened.add(int(file))
    return file


def rows(file):
    return tf.data.Dataset.from_tensors(file).repeat(50).map(lambda n: tf.py_func(read, [n], tf.int64))


row = tf.data.Dataset.range(6).interleave(rows, 2, 1, 2).make_one_shot_iterator().get_next()
with tf.Session() as session:
    print([int(session.run(row)) for _ in range(4)])
    time.sleep(0.3)
    print(sorted(opened))
    print([int(session.run(row)) for _ in range(296)][-3:])
