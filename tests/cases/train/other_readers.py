"""The fixed-length, whole-file, identity and line readers, on files as people save them."""
import gzip

import tensorflow as tf


def drain(label, make, *contents):
    tf.reset_default_graph()
    names = ["f%d" % n for n in range(len(contents))]
    for name, content in zip(names, contents):
        with open(name, "wb") as out:
            out.write(content)
    read, got = make().read(tf.train.string_input_producer(names, 1, shuffle=False)), []
    with tf.Session() as sess:
        sess.run(tf.local_variables_initializer())
        threads = tf.train.start_queue_runners(sess)
        try:
            while len(got) < 12:
                got.append(tuple(sess.run(read)))
        except tf.errors.OpError as error:
            print(label, got, type(error).__name__)
        for thread in threads:
            thread.join()


Fixed = tf.FixedLengthRecordReader
drain("fixed", lambda: Fixed(2), b"aabbc", b"", b"dd")
drain("framed", lambda: Fixed(2, header_bytes=1, footer_bytes=3), b"HaabbFFF")
drain("hops", lambda: Fixed(3, hop_bytes=2), b"abcdefg")
drain("packed", lambda: Fixed(2, encoding="GZIP"), gzip.compress(b"aabb"))
drain("short header", lambda: Fixed(2, header_bytes=9), b"aabb", b"123456789cc")
drain("whole", tf.WholeFileReader, b"a\nb", b"")
drain("identity", tf.IdentityReader, b"", b"")
drain("lines", tf.TextLineReader, b"\xef\xbb\xbfa\r\n\r\nb\rc\n\xe9", b"\n")
drain("headers", lambda: tf.TextLineReader(2), b"h\nh\na\n", b"h\n", b"h\nh\nb")
tf.reset_default_graph()
reader = tf.WholeFileReader()
value = reader.read(tf.train.string_input_producer(["f0", "f1"], shuffle=False)).key
with tf.train.MonitoredSession(tf.train.ChiefSessionCreator(tf.train.Scaffold(init_op=tf.group(
        reader.restore_state(reader.serialize_state()))))) as sess:
    print("state", sess.run(value), reader.supports_serialize)
