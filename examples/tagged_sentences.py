"""Sentences of different lengths, stored as TFRecords and read back in padded batches."""

import os
import tempfile

import tensorflow as tf

SENTENCES = ["cats/N sleep/V", "dogs/N chase/V cats/N", "sleep/V", "old/A dogs/N sleep/V well/A"]
FEATURES = {"words": tf.VarLenFeature(tf.int64), "tags": tf.VarLenFeature(tf.int64)}


def write_sentences(path):
    # Numbers start at 1, which leaves 0 for padding.
    numbers = {"words": {}, "tags": {}}
    with tf.python_io.TFRecordWriter(path) as writer:
        for sentence in SENTENCES:
            example = tf.train.Example()
            for token in sentence.split():
                for key, text in zip(("words", "tags"), token.split("/")):
                    number = numbers[key].setdefault(text, len(numbers[key]) + 1)
                    example.features.feature[key].int64_list.value.append(number)
            writer.write(example.SerializeToString())


def parse(record):
    parsed = tf.parse_single_example(record, FEATURES)
    return tf.to_int32(parsed["words"]), tf.to_int32(parsed["tags"])


def padded(path):
    rows = tf.data.TFRecordDataset(path).map(parse)
    rows = rows.map(lambda *pair: tuple(tf.sparse_tensor_to_dense(part) for part in pair))
    return rows.padded_batch(3, ([None], [None])).make_one_shot_iterator().get_next()


def sparse(path):
    batches = tf.data.TFRecordDataset(path).apply(tf.contrib.data.map_and_batch(parse, 3))
    return [tf.sparse_tensor_to_dense(part) for part in batches.make_one_shot_iterator().get_next()]


with tempfile.TemporaryDirectory() as folder, tf.Session() as sess:
    path = os.path.join(folder, "sentences.tfrecord")
    write_sentences(path)
    for pipeline in (padded, sparse):
        batch = pipeline(path)
        try:
            while True:
                words, tags = sess.run(batch)
                print(pipeline.__name__, "words", words.tolist(), "tags", tags.tolist())
        except tf.errors.OutOfRangeError:
            pass
