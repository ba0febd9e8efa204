"""The rest of tf.contrib.data: sources, reducers, sampling, CSV, SQL and the writer."""
import sqlite3

import numpy as np
import tensorflow as tf

data, Dataset = tf.contrib.data, tf.data.Dataset
sess = tf.Session()


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in sorted(value.items())}
    return [plain(each) for each in value] if isinstance(value, tuple) else np.array(value).tolist()


def drain(element):
    got = []
    try:
        while len(got) < 300:
            got.append(plain(sess.run(element)))
    except tf.errors.OutOfRangeError:
        pass
    except tf.errors.OpError as error:
        got.append(type(error).__name__)
    return got


def elements(dataset):
    iterator = dataset.make_initializable_iterator()
    sess.run(iterator.initializer)
    return drain(iterator.get_next())


def show(label, dataset):
    print(label, repr(dataset).partition(" ")[2], elements(dataset))


five = Dataset.range(5)
total = data.Reducer(lambda _: np.int64(0), lambda a, b: a + b, lambda a: a * 10)
show("Counter", data.Counter(2, 3, tf.int32).take(3))
show("RandomDataset", data.RandomDataset(1).take(2))
show("choose", data.choose_from_datasets([five, five.map(tf.negative)], Dataset.from_tensor_slices(np.array([0, 1, 1]))))
show("choose past the end", data.choose_from_datasets([five.take(1), five], Dataset.range(2).repeat(3)))
print("sample", sorted(elements(data.sample_from_datasets([five, Dataset.range(10, 12)], [0.5, 0.5], 1))))
show("dense_to_sparse", five.take(3).map(tf.range).apply(data.dense_to_sparse_batch(2, [3])))
show("group_by_reducer", five.apply(data.group_by_reducer(lambda n: n % 2, total)))
show("scan", five.apply(data.scan(np.int64(0), lambda state, n: (state + n, state))))
show("unique", five.map(lambda n: n // 2).apply(data.unique()))
print("sloppy", sorted(elements(five.take(2).apply(data.sloppy_interleave(lambda n: Dataset.range(n + 1), 2)))))
show("window of pairs", Dataset.zip((five, {"a": five})).apply(data.sliding_window_batch(2, window_shift=3)))
show("wrong shape", five.map(tf.range).apply(data.assert_element_shape([0])))
show("filter_for_shard", five.apply(tf.data.experimental.filter_for_shard(2, 1)))
show("to a device", five.take(2).apply(data.copy_to_device("/cpu:0")).apply(data.prefetch_to_device("/cpu:0")))
print("single", plain(sess.run(data.get_single_element(five.batch(5)))), int(sess.run(data.reduce_dataset(five, total))))
classes = [pair[0] for pair in elements(Dataset.range(2).repeat(50).apply(data.rejection_resample(tf.to_int32, [1.0, 0.0], [0.5, 0.5])))]
print("resample", set(classes), data.AUTOTUNE)

with open("t.csv", "wb") as table:
    table.write(b'n,x,s\r\n1,0.5,"a\nb"\r\n2,,c\r\n3,1.5,\r\n')
show("CsvDataset", data.CsvDataset("t.csv", [tf.int32, [9.0], [""]], header=True))
show("columns", data.CsvDataset(["t.csv"], [tf.int64], header=True, select_cols=[0]).batch(2))
print("make_csv", elements(data.make_csv_dataset("t.csv", 2, label_name="n", num_epochs=1, shuffle=False)))
with sqlite3.connect("t.db") as database:
    database.executescript("create table t (n, s); insert into t values (1, 'a'), (2, 'b');")
show("SqlDataset", data.SqlDataset("sqlite", "t.db", "select n, s from t order by n", (tf.int32, tf.string)))

features = [tf.train.Feature(int64_list=tf.train.Int64List(value=[n])) for n in range(3)]
records = [tf.train.Example(features=tf.train.Features(feature={"n": each})).SerializeToString() for each in features]
sess.run(data.TFRecordWriter("n.tfr").write(Dataset.from_tensor_slices(records)))
SPEC = {"n": tf.FixedLenFeature([], tf.int64)}
show("parse_example_dataset", tf.data.TFRecordDataset("n.tfr").batch(2).apply(data.parse_example_dataset(SPEC)))
show("batched features", data.make_batched_features_dataset("n.tf?", 2, SPEC, num_epochs=1, shuffle=False))
print("read_batch_features", drain(data.read_batch_features("n.tfr", 2, SPEC, randomize_input=False, num_epochs=1)))
