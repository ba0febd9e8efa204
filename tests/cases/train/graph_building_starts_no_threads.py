"""Nothing that only builds a graph takes the thread pools away from the first session."""
import os

import tensorflow as tf
from tensorflow.python.framework import function


@function.Defun(tf.float32)
def doubled(value):
    return 2 * value


def rows():
    yield [1.0, 2.0]


dataset = tf.data.Dataset.from_generator(rows, tf.float32, [2]).repeat().map(lambda row: row + 1)
row = dataset.filter(lambda row: row[0] > 0).batch(32).make_one_shot_iterator().get_next()[0]
results = [doubled(row), tf.contrib.eager.defun(lambda x: x * x)(row), tf.nn.swish(row)]
results += tf.gradients(results, row)
before = len(os.listdir("/proc/self/task"))
with tf.Session(config=tf.ConfigProto(intra_op_parallelism_threads=41)) as session:
    print(len(os.listdir("/proc/self/task")) - before >= 41)
    print([each.tolist() for each in session.run(results)])
    # This starts the eager runtime, which must then know the functions that were traced before.
    print(session.run(tf.py_function(lambda x: x + 1, [doubled(row)], tf.float32)).tolist())
