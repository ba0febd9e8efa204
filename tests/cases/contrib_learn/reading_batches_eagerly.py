"""In eager mode, contrib.learn's reading functions give values, and a session gives the next ones."""
import os

import tensorflow as tf

IN_A_GRAPH = os.environ.get("TWIN")
if not IN_A_GRAPH:
    tf.enable_eager_execution()
learn = tf.contrib.learn
with tf.python_io.TFRecordWriter("data.tfr") as writer, open("data.csv", "w") as text:
    for number in range(7):
        example = tf.train.Example()
        example.features.feature["id"].int64_list.value.append(number)
        example.features.feature["tags"].float_list.value.extend([0.5] * (number % 3))
        writer.write(example.SerializeToString())
        text.write("%d\n" % number)
spec = {"id": tf.FixedLenFeature([], tf.int64), "tags": tf.VarLenFeature(tf.float32)}
once = dict(randomize_input=False, num_epochs=1)


def drain(fetches):
    batches = []
    with tf.Session() as sess:
        sess.run(tf.local_variables_initializer())
        coord = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(sess, coord)
        try:
            while True:
                batches.append(sess.run(fetches))
        except tf.errors.OutOfRangeError:
            coord.request_stop()
        coord.join(threads)
    tf.reset_default_graph()
    return batches


batch = learn.read_batch_features("data.tfr", 3, spec, tf.TFRecordReader, num_enqueue_threads=1, **once)
print(drain(batch)[0]["id"] if IN_A_GRAPH else batch["id"].numpy())
for batch in drain(learn.read_batch_features("data.tfr", 3, spec, tf.TFRecordReader, num_enqueue_threads=1, **once)):
    print(batch["id"], batch["tags"].indices.tolist(), batch["tags"].dense_shape)
for size in 1, 2:
    lines = learn.read_batch_examples("data.csv", 4, tf.TextLineReader, num_threads=1, read_batch_size=size, **once)
    print([each.tolist() for each in drain(lines)])
shuffled = drain(learn.read_batch_record_features("data.tfr", 4, spec, num_epochs=2, reader_num_threads=2))
print(sorted(int(number) for batch in shuffled for number in batch["id"]))
