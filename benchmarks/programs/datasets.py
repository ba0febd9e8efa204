"""Dataset pipelines over text, tables and generators, written for TensorFlow 1.13."""

import numpy as np
import tensorflow as tf

VOCABULARY = [f"word{number}" for number in range(8000)]
Dataset, more = tf.data.Dataset, tf.data.experimental


def make_data():
    state = np.random.RandomState(1)

    def numbers(values):
        return tf.train.Feature(int64_list=tf.train.Int64List(value=values))

    with tf.python_io.TFRecordWriter("tagged.tfr") as writer:
        for length in state.randint(3, 45, 6000):
            example = tf.train.SequenceExample()
            example.context.feature["length"].CopyFrom(numbers([length]))
            for name, limit in ("tokens", 8000), ("labels", 12):
                steps = [numbers([each]) for each in state.randint(0, limit, length)]
                example.feature_lists.feature_list[name].feature.extend(steps)
            writer.write(example.SerializeToString())
    for shard in range(4):
        with tf.python_io.TFRecordWriter(f"reviews{shard}.tfr") as writer:
            for length in state.lognormal(4, 0.7, 1500).astype(int) + 1:
                row = {
                    "ids": numbers(state.randint(0, 8000, length)),
                    "stars": numbers([length % 5]),
                }
                example = tf.train.Example(features=tf.train.Features(feature=row))
                writer.write(example.SerializeToString())
    for language in "en", "de":
        with open(f"corpus.{language}", "w") as file:
            for length in state.randint(3, 45, 15000):
                print(*(VOCABULARY[each] for each in state.randint(0, 8000, length)), file=file)
    with open("sparse.txt", "w") as file:
        for _ in range(15000):
            pairs = (f"{each}:{state.rand():.3f}" for each in state.randint(0, 9999, 26))
            print(state.randint(2), *pairs, file=file)
    np.savetxt("census.csv", state.randint(0, 90, (15000, 14)), "%d", ",")


def drawn(dataset, size):
    iterator = dataset.make_initializable_iterator()
    tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, iterator.initializer)
    return iterator.get_next(), size, None


def tagged_sequences():
    def parse(record):
        step = tf.FixedLenSequenceFeature([], tf.int64)
        context, steps = tf.parse_single_sequence_example(
            record, {"length": tf.FixedLenFeature([], tf.int64)}, {"tokens": step, "labels": step}
        )
        return steps["tokens"], steps["labels"], context["length"]

    dataset = tf.data.TFRecordDataset("tagged.tfr").map(parse).shuffle(2000).repeat()
    return drawn(dataset.padded_batch(64, ([None], [None], [])), 64)


def interleaved_reviews():
    def parse(record):
        features = {"ids": tf.VarLenFeature(tf.int64), "stars": tf.FixedLenFeature([], tf.int64)}
        row = tf.parse_single_example(record, features)
        return tf.sparse_tensor_to_dense(row["ids"]), row["stars"]

    files = Dataset.list_files("reviews*.tfr").repeat()
    dataset = files.interleave(lambda name: tf.data.TFRecordDataset(name).map(parse), 4)
    bucket = more.bucket_by_sequence_length(lambda ids, _: tf.size(ids), [40, 80, 160], [32] * 4)
    return drawn(dataset.filter(lambda ids, _: tf.size(ids) < 400).apply(bucket).prefetch(2), 32)


def translation_buckets():
    table = tf.contrib.lookup.index_table_from_tensor(VOCABULARY, default_value=0)

    def ids(line):
        return tf.to_int32(table.lookup(tf.string_split([line]).values[:40]))

    def example(source, target):
        shifted = tf.concat([[1], target], 0), tf.concat([target, [2]], 0)
        return (source, *shifted, tf.size(source), tf.size(target) + 1)

    def batch(_, bucket):
        return bucket.padded_batch(128, ([None], [None], [None], [], []), (2, 2, 2, 0, 0))

    sides = tuple(tf.data.TextLineDataset(f"corpus.{each}") for each in ("en", "de"))
    pairs = Dataset.zip(sides).shuffle(10000).repeat().map(lambda a, b: (ids(a), ids(b)), 4)
    pairs = pairs.prefetch(1000).filter(lambda a, b: tf.size(a) * tf.size(b) > 0).map(example, 4)
    key = lambda *row: tf.to_int64(tf.minimum(4, tf.maximum(row[3], row[4]) // 10))  # noqa: E731
    return drawn(pairs.apply(more.group_by_window(key, batch, 128)), 128)


def zipped_sentences():
    table = tf.contrib.lookup.index_table_from_tensor(VOCABULARY, num_oov_buckets=1)

    def side(path):
        words = tf.data.TextLineDataset(path).map(lambda line: tf.string_split([line]).values)
        return words.map(lambda words: (table.lookup(words), tf.size(words)))

    pairs = Dataset.zip((side("corpus.en"), side("corpus.de"))).shuffle(1000).repeat()
    return drawn(pairs.padded_batch(32, (([None], []), ([None], []))).prefetch(1), 32)


def sparse_lines():
    def parse(line):
        cells = tf.string_split([line], " ").values
        split = tf.string_split(cells[1:], ":")
        ids, values = tf.split(tf.reshape(split.values, split.dense_shape), 2, axis=1)
        features = {
            "ids": tf.string_to_number(ids, tf.int32),
            "values": tf.string_to_number(values),
        }
        return features, tf.string_to_number(cells[0])

    dataset = tf.data.TextLineDataset("sparse.txt").map(parse, 8).prefetch(10000)
    return drawn(dataset.shuffle(256).repeat().batch(256), 256)


def cached_table():
    def parse(line):
        *cells, label = tf.decode_csv(line, [[0.0]] * 14)
        return {f"column{at}": each for at, each in enumerate(cells)}, label

    dataset = tf.data.TextLineDataset("census.csv").skip(1).map(parse).cache()
    return drawn(dataset.shuffle(5000).repeat().batch(100), 100)


def arrays_in_memory():
    images = np.random.rand(5000, 784).astype(np.float32)
    dataset = Dataset.from_tensor_slices((images, np.arange(5000) % 10))
    return drawn(dataset.shuffle(5000).repeat().batch(64), 64)


def generated_sentences():
    def sentences():
        for number in range(50000):
            words = VOCABULARY[number % 900 : number % 900 + 4 + number % 25]
            yield (words, len(words)), number % 7

    types, shapes = ((tf.string, tf.int32), tf.int32), (([None], []), [])
    dataset = Dataset.from_generator(sentences, types, shapes).shuffle(2000).repeat()
    return drawn(dataset.padded_batch(20, shapes, (("<pad>", 0), 0)).prefetch(1), 20)


def generated_rows():
    table = np.random.rand(4096, 30).astype(np.float32)
    rows = lambda: zip(table, range(4096))  # noqa: E731
    dataset = Dataset.from_generator(rows, (tf.float32, tf.int64), ([30], []))
    return drawn(dataset.repeat().batch(64), 64)


def generated_batches():
    batch = np.random.rand(32, 100).astype(np.float32)
    batches = lambda: ((batch, np.arange(32)) for _ in range(10000))  # noqa: E731
    return drawn(Dataset.from_generator(batches, (tf.float32, tf.int64)).repeat(), 32)


def python_map():
    table = np.random.rand(4096, 30).astype(np.float32)

    def load(index):
        return tuple(tf.py_func(lambda at: (table[at] * 2, at), [index], [tf.float32, tf.int64]))

    return drawn(Dataset.range(4096).map(load).shuffle(500).repeat().batch(64), 64)


WORKLOADS = [
    tagged_sequences,
    interleaved_reviews,
    translation_buckets,
    zipped_sentences,
    sparse_lines,
    cached_table,
    arrays_in_memory,
    generated_sentences,
    generated_rows,
    generated_batches,
    python_map,
]
