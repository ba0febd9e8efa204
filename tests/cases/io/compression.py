"""Compressed record files: every spelling of the options, and reading with the wrong ones."""
import gzip

import tensorflow as tf

io, KINDS = tf.python_io, tf.python_io.TFRecordCompressionType


def until_error(step):
    got = []
    try:
        while len(got) < 9:
            got.append(step().decode())
    except (StopIteration, tf.errors.OutOfRangeError):
        got.append("end")
    except tf.errors.OpError as error:
        got.append(type(error).__name__)
    return got


def read(label, path, kind):
    records = io.tf_record_iterator(path, io.TFRecordOptions(kind))
    with tf.Graph().as_default(), tf.Session() as sess:
        element = tf.data.TFRecordDataset(path, kind).make_one_shot_iterator().get_next()
        names = tf.FIFOQueue(1, tf.string)
        sess.run(names.enqueue(path))
        sess.run(names.close())
        value = tf.TFRecordReader(options=io.TFRecordOptions(kind)).read(names).value
        steps = [lambda: next(records), lambda: sess.run(element), lambda: sess.run(value)]
        print(label, [until_error(step) for step in steps])


def write(path, options):
    with io.TFRecordWriter(path, options) as writer:
        for n in range(3):
            writer.write(b"r%d" % n)


for label, options, kind in [
    ("enum", io.TFRecordOptions(KINDS.GZIP), "GZIP"), ("text", "ZLIB", "ZLIB"), ("bare enum", KINDS.ZLIB, "ZLIB"),
    ("level", io.TFRecordOptions("GZIP", compression_level=1, mem_level=2), "GZIP"), ("none", KINDS.NONE, ""),
]:
    write("a.tfr", options)
    read(label, "a.tfr", kind)
write("plain", None)
write("gzip", "GZIP")
read("gzip as plain", "gzip", "")
read("plain as gzip", "plain", "GZIP")
read("gzip as zlib", "gzip", "ZLIB")
with open("plain", "rb") as raw, gzip.open("tool", "wb") as packed:
    packed.write(raw.read())
read("made by gzip", "tool", "GZIP")
with open("gzip", "rb") as raw:
    content = raw.read()
for label, changed in [("empty", b""), ("no trailer", content[:-8]), ("cut", content[:-20])]:
    with open("changed", "wb") as raw:
        raw.write(changed)
    read(label, "changed", "GZIP")
read("missing", "absent", "GZIP")
print([io.TFRecordOptions.get_compression_type_string(each) for each in (None, 1, 2, "GZIP")])
try:
    io.TFRecordOptions("gzip")
except ValueError:
    print("lower case ValueError")
