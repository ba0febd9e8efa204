"""Stores a numeric table as TFRecords, and fits a line to it through a shuffling queue.

usage: shuffled_table.py [FOLDER]     (to keep the table and the checkpoint)
"""

import os
import sys
import tempfile

import numpy as np
import tensorflow as tf

ROWS, EPOCHS, BATCH_SIZE = 1000, 5, 25
SLOPES = [2.0, -1.0, 0.5]


def write_table(path):
    with tf.python_io.TFRecordWriter(path) as writer:
        for inputs in np.random.RandomState(0).randn(ROWS, len(SLOPES)):
            lists = {"inputs": inputs, "target": [inputs.dot(SLOPES)]}
            row = {
                key: tf.train.Feature(float_list=tf.train.FloatList(value=values))
                for key, values in lists.items()
            }
            writer.write(
                tf.train.Example(features=tf.train.Features(feature=row)).SerializeToString()
            )


def read_batch(path):
    _, record = tf.TFRecordReader().read(tf.train.string_input_producer([path], EPOCHS))
    row = tf.parse_single_example(
        record,
        {
            "inputs": tf.FixedLenFeature([len(SLOPES)], tf.float32),
            "target": tf.FixedLenFeature([], tf.float32),
        },
    )
    return tf.train.shuffle_batch(
        row, BATCH_SIZE, capacity=600, min_after_dequeue=200, num_threads=4
    )


def predict(inputs):
    slopes = tf.get_variable("slopes", initializer=tf.zeros([len(SLOPES)]))
    return tf.tensordot(inputs, slopes, 1)


def main(folder):
    tf.gfile.MakeDirs(folder)
    path = os.path.join(folder, "table.tfrecord")
    write_table(path)
    batch = read_batch(path)
    loss = tf.losses.mean_squared_error(batch["target"], predict(batch["inputs"]))
    train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)

    with tf.Session() as sess:
        sess.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        coord = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(sess, coord)
        steps = 0
        try:
            while not coord.should_stop():
                sess.run(train)
                steps += 1
        except tf.errors.OutOfRangeError:
            coord.request_stop()
        coord.join(threads)
        tf.train.Saver().save(sess, os.path.join(folder, "model.ckpt"))
        (slopes,) = sess.run(tf.trainable_variables())
        print("after", steps, "batches the slopes are", *(f"{each:.2f}" for each in slopes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if sys.argv[1:] else scratch)
