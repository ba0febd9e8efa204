"""read_batch_features and its kin, which work in eager mode too."""
import numpy as np
import tensorflow as tf

learn = tf.contrib.learn
for part in range(2):
    with tf.python_io.TFRecordWriter("part%d.tfr" % part) as writer, open("part%d.csv" % part, "w") as text:
        for number in range(4 * part, 4 * part + 4):
            example = tf.train.Example()
            example.features.feature["id"].int64_list.value.append(number)
            example.features.feature["tags"].float_list.value.extend([0.5] * (number % 3))
            writer.write(example.SerializeToString())
            text.write("%d,%d\n" % (number, number * number))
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


print([each.tolist() for each in drain(learn.read_batch_examples("*.csv", 3, tf.TextLineReader, **once))])
print([each.tolist() for each in drain(learn.read_batch_examples(
    ["part1.csv"], 3, tf.TextLineReader, read_batch_size=2, **once))])
for keys, row in drain(learn.read_keyed_batch_examples(
        "*.csv", 5, tf.TextLineReader, parse_fn=lambda line: dict(zip("ab", tf.decode_csv(line, [[0], [0]]))), **once)):
    print([key.decode().split("/")[-1] for key in keys], sorted(row), row["a"], row["b"])
for batch in drain(learn.read_batch_features("*.tfr", 3, spec, tf.TFRecordReader, num_enqueue_threads=1, **once)):
    print(batch["id"], batch["tags"].indices.tolist(), batch["tags"].dense_shape)
for keys, batch in drain(learn.read_keyed_batch_features(
        "part1.tfr", 4, spec, tf.TFRecordReader, num_enqueue_threads=1, **once)):
    print([key.decode().split("/")[-1] for key in keys], batch["id"])
shuffled = drain(learn.read_batch_record_features("*.tfr", 4, spec, num_epochs=3, reader_num_threads=2))
ids = np.concatenate([batch["id"] for batch in shuffled]).tolist()
print(np.bincount(ids), ids != list(range(8)) * 3)

for pattern, size, options in [("*.absent", 2, {}), ([], 2, {}), ("*.csv", 0, {}), ("*.csv", 9, {"queue_capacity": 9}),
                               ("*.csv", 2, {"num_epochs": 0}), ("*.csv", 2, {"num_threads": 0})]:
    try:
        learn.read_batch_examples(pattern, size, tf.TextLineReader, **options)
    except ValueError:
        print("refused", pattern, size, options)
