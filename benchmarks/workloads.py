"""Pipelines in plain 1.13 code, each with the `tf.data` twin that an expert would write.

It answers the benchmarks' requests, one JSON line each, and keeps its data in the current folder.
"""

import gc
import json
import sys
import time

import numpy as np
import tensorflow as modules

tf = modules.compat.v1 if modules.__version__.startswith("2") else modules
IS_HOST = sys.argv[1:] == ["host"]
if IS_HOST:
    import tfcompat
    import tfcompat.v1 as tf
BATCH, CAPACITY, KEPT_BACK = 128, 5000, 1000
TABLE = {"y": tf.FixedLenFeature([7], tf.float32), "x": tf.FixedLenFeature([25], tf.int64)}
TOKENS = {"words": tf.VarLenFeature(tf.int64), "tags": tf.VarLenFeature(tf.int64)}
PHOTO = {"jpeg": tf.FixedLenFeature([], tf.string), "label": tf.FixedLenFeature([], tf.int64)}
COLUMNS = [[0.0]] * 12 + [[0]]
TILE_BYTES = 1 + 3 * 32 * 32


def write(path, rows):
    with tf.python_io.TFRecordWriter(path) as writer:
        for row in rows:
            example = tf.train.Example()
            for name, (kind, values) in row.items():
                getattr(example.features.feature[name], kind).value.extend(values)
            writer.write(example.SerializeToString())


def make_data():
    random = np.random.RandomState(0)

    def ids(count):
        return "int64_list", random.randint(1, 30000, count).tolist()

    write("table.tfr", ({"y": ("float_list", random.rand(7)), "x": ids(25)} for _ in range(30000)))
    write("tokens.tfr", ({"words": ids(n), "tags": ids(n)} for n in random.randint(5, 60, 20000)))
    cells = np.c_[random.rand(30000, 12), random.randint(0, 9, 30000)]
    np.savetxt("rows.csv", cells, ["%.5f"] * 12 + ["%d"], ",")
    random.randint(0, 256, (8000, TILE_BYTES)).astype(np.uint8).tofile("tiles.bin")
    with tf.Graph().as_default(), tf.Session() as sess:
        side = tf.random_uniform([], 8, 14, tf.int32, seed=1)
        blocks = tf.random_uniform([1, side, side, 3], 0, 256, tf.int32, seed=2)
        pixels = tf.image.resize_nearest_neighbor(blocks, [8 * side, 8 * side])[0]
        jpeg = tf.image.encode_jpeg(tf.cast(pixels, tf.uint8))
        photos = ({"jpeg": ("bytes_list", [sess.run(jpeg)]), "label": ids(1)} for _ in range(1500))
        write("photos.tfr", photos)


def read(path, reader=None):
    return (reader or tf.TFRecordReader()).read(tf.train.string_input_producer([path]))[1]


def table(parsed):
    return tf.to_int32(parsed["x"]), parsed["y"] * 2 - 1


def tokens(parsed):
    return {name: tf.to_int32(value) for name, value in parsed.items()}


def words(parsed):
    return tf.to_int32(tf.sparse_tensor_to_dense(parsed["words"]))


def csv(lines):
    cells = tf.decode_csv(lines, COLUMNS)
    return tf.stack(cells[:12], -1), cells[12]


def tile(record):
    raw = tf.decode_raw(record, tf.uint8)
    image = tf.transpose(tf.reshape(raw[1:], [3, 32, 32]), [1, 2, 0])
    return tf.to_float(image) / 255.0, tf.to_int32(raw[0])


def tiles(records):
    raw = tf.decode_raw(records, tf.uint8)
    images = tf.transpose(tf.reshape(raw[:, 1:], [-1, 3, 32, 32]), [0, 2, 3, 1])
    return tf.to_float(images) / 255.0, tf.to_int32(raw[:, 0])


def photo(record):
    parsed = tf.parse_single_example(record, PHOTO)
    image = tf.image.resize_images(tf.image.decode_jpeg(parsed["jpeg"], channels=3), [32, 32])
    return tf.image.random_flip_left_right(image) / 255.0, parsed["label"]


def table_record():
    return table(tf.parse_single_example(read("table.tfr"), TABLE))


def shuffled(tensors, threads=4):
    tensors = tensors if isinstance(tensors, dict) else list(tensors)
    return lambda: tf.train.shuffle_batch(tensors, BATCH, CAPACITY, KEPT_BACK, num_threads=threads)


def in_order(tensors, **options):
    return lambda: tf.train.batch(list(tensors), BATCH, **options)


def drawn(dataset):
    return dataset.make_one_shot_iterator().get_next


def fused():
    parse = tf.data.experimental.map_and_batch(
        lambda record: tokens(tf.parse_single_example(record, TOKENS)), BATCH
    )
    return drawn(tf.data.TFRecordDataset("tokens.tfr").shuffle(KEPT_BACK).repeat().apply(parse))


def with_python():
    x, y = table_record()
    return shuffled([x, tf.reshape(tf.py_func(lambda row: -row, [y], tf.float32), [7])])


def tuned(source, parse):
    batches = source.repeat().shuffle(KEPT_BACK).batch(BATCH)
    return batches.map(parse, num_parallel_calls=2).prefetch(4)


def tuned_examples(path, features, finish):
    records = tf.data.TFRecordDataset(path)
    return tuned(records, lambda batch: finish(tf.parse_example(batch, features)))


def tuned_photos():
    records = tf.data.TFRecordDataset("photos.tfr").repeat().shuffle(KEPT_BACK)
    return records.map(photo, num_parallel_calls=2).batch(BATCH).prefetch(4)


# Each gives a function that gives a batch: its tensors in a graph, and the next one in eager code.
LEGACY = {
    "table": lambda: shuffled(table_record(), threads=10),
    "csv": lambda: shuffled(csv(read("rows.csv", tf.TextLineReader()))),
    "tiles": lambda: shuffled(tile(read("tiles.bin", tf.FixedLengthRecordReader(TILE_BYTES)))),
    "sparse": lambda: shuffled(tokens(tf.parse_single_example(read("tokens.tfr"), TOKENS))),
    "photos": lambda: shuffled(photo(read("photos.tfr"))),
    "map_and_batch": fused,
    "padded": lambda: in_order(
        [words(tf.parse_single_example(read("tokens.tfr"), TOKENS))],
        num_threads=4,
        capacity=CAPACITY,
        dynamic_pad=True,
    ),
    "one_thread": lambda: shuffled(table_record(), threads=1),
    "defaults": lambda: in_order(table_record()),
    "py_func": with_python,
    "training": lambda: shuffled(table_record()),
    "step_alone": lambda: lambda: (tf.ones([BATCH, 25]), tf.ones([BATCH, 7])),
}
TWINS = {
    "table": lambda: tuned_examples("table.tfr", TABLE, table),
    "csv": lambda: tuned(tf.data.TextLineDataset("rows.csv"), csv),
    "tiles": lambda: tuned(tf.data.FixedLengthRecordDataset("tiles.bin", TILE_BYTES), tiles),
    "sparse": lambda: tuned_examples("tokens.tfr", TOKENS, tokens),
    "photos": tuned_photos,
    "padded": lambda: tuned_examples("tokens.tfr", TOKENS, words),
}
TWINS.update(dict.fromkeys(["one_thread", "defaults", "training"], TWINS["table"]))
TWINS["map_and_batch"] = TWINS["sparse"]


TRAINED = ("training", "step_alone")


def training_step(batch):
    hidden, target = tf.to_float(batch[0]) / 30000, batch[1]
    for width in (256, 256, 7):
        weights = tf.Variable(tf.random_normal([int(hidden.shape[1]), width], stddev=0.05))
        hidden = tf.tanh(tf.matmul(hidden, weights))
    return tf.train.AdamOptimizer().minimize(tf.reduce_mean(tf.square(hidden - target)))


def rate(draw, seconds):
    for _ in range(CAPACITY // BATCH + 6):  # Past what a full queue holds.
        draw()
    start, batches = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        draw()
        batches += 1
    return batches * BATCH / (time.perf_counter() - start)


def measure(workload, is_twin, seconds):
    """Records a second."""
    if is_twin and workload not in TWINS or workload in TRAINED and tf.executing_eagerly():
        return None
    if IS_HOST:
        dataset = tfcompat.dataset(lambda: LEGACY[workload]()())
        return rate(
            iter(dataset.map(lambda *batch: batch) if is_twin else dataset).__next__, seconds
        )
    if tf.executing_eagerly():
        return rate(iter(TWINS[workload]()).__next__ if is_twin else LEGACY[workload](), seconds)
    with tf.Graph().as_default():
        fetches = (drawn(TWINS[workload]()) if is_twin else LEGACY[workload]())()
        fetches = training_step(fetches) if workload in TRAINED else fetches
        with tf.train.MonitoredSession() as sess:
            return rate(lambda: sess.run(fetches), seconds)


if __name__ == "__main__":
    if sys.argv[1:] == ["eager"]:
        tf.enable_eager_execution()
    for line in iter(sys.stdin.readline, ""):
        request = json.loads(line)
        answer = measure(**request) if request else make_data()
        gc.collect()  # An eager pipeline stops once it is collected.
        print(json.dumps(answer), flush=True)
