"""contrib.learn's shared queues, input functions and feeders, run by its graph actions."""
import numpy as np
import pandas as pd
import tensorflow as tf

learn = tf.contrib.learn
for part in range(2):
    with tf.python_io.TFRecordWriter("part%d.tfr" % part) as writer:
        for number in range(2):
            example = tf.train.Example()
            example.features.feature["ids"].int64_list.value.extend([part] * (number + 1))
            writer.write(example.SerializeToString())
spec = {"ids": tf.FixedLenSequenceFeature([], tf.int64, allow_missing=True, default_value=-1)}
with tf.Graph().as_default():
    _, batch = learn.read_keyed_batch_features_shared_queue(
        "*.tfr", 2, spec, tf.TFRecordReader, randomize_input=False, num_queue_runners=1)
    print([each["ids"].tolist() for each in learn.run_n(batch, n=3)])
with tf.Graph().as_default():
    keys, records = learn.read_keyed_batch_examples_shared_queue("*.tfr", 20, tf.TFRecordReader, num_epochs=2)
    keys, batch = learn.io.queue_parsed_features(tf.parse_example(records, spec), keys, num_enqueue_threads=1)
    print(batch["ids"].shape, sorted(learn.infer(None, batch)["ids"].tolist()))
with tf.Graph().as_default():
    fed, scale = tf.placeholder(tf.float32), tf.Variable(3.0)
    print([float(each["y"]) for each in learn.run_feeds({"y": fed * scale}, [{fed: 1}, {fed: 2}])])
    print(float(next(learn.graph_actions.run_feeds_iter({"y": fed * scale}, [{fed: 4}]))["y"]))

table = pd.DataFrame({"a": [1, 2, 3], "b": [0.5, 1.5, 2.5], "c": ["x", "y", "z"]})


def rows():
    for number in range(3):
        yield {"a": np.array([number] * (number + 1)), "label": np.array([number])}


for input_fn in [
    learn.io.numpy_input_fn({"a": np.arange(3)}, np.arange(3) * 2, batch_size=2, shuffle=False),
    learn.io.pandas_input_fn(table, table["a"], batch_size=2, shuffle=False),
    learn.io.generator_input_fn(rows, "label", batch_size=2, shuffle=False, pad_value=-1),
]:
    with tf.Graph().as_default():
        features, labels = input_fn()
        print(sorted((key, each.tolist()) for key, each in learn.infer(None, dict(features, y=labels)).items()))

print(learn.extract_pandas_data(table[["a", "b"]]).tolist(), learn.extract_pandas_labels(table[["a"]]).tolist())
print(learn.extract_pandas_matrix([1]), learn.io.HAS_PANDAS)
for extract in learn.extract_pandas_data, learn.extract_pandas_labels:
    try:
        extract(table)
    except ValueError:
        print("refused")

feeders = learn.io.data_feeder
x, y = np.arange(5, dtype=np.float32), np.array([0, 1, 2, 1, 0])
for feeder in [
    feeders.DataFeeder(x, y, 3, batch_size=3),
    feeders.setup_train_data_feeder({"k": x}, y[:, None], None, 4, shuffle=False),
    feeders.StreamingDataFeeder(iter(x[:, None]), iter(y), None, 3),
]:
    with tf.Graph().as_default():
        print(feeder.input_builder()[1].shape, feeder.input_shape, sorted(feeder.get_feed_params()))
    feed = feeder.get_feed_dict_fn()
    for _ in range(2):
        print(sorted((key, each.tolist()) for key, each in feed().items()))
