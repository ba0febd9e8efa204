"""The Dataset methods, with the arguments and the functions that 1.13 programs give them."""
import functools

import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in sorted(value.items())}
    return [plain(each) for each in value] if isinstance(value, tuple) else np.array(value).tolist()


def show(label, build, graph_seed=None):
    got = []
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(graph_seed)
        try:
            dataset = build()
            iterator = dataset.make_initializable_iterator()
        except (TypeError, ValueError) as error:
            return print(label, "build", type(error).__name__)
        element = iterator.get_next()
        try:
            sess.run([tf.global_variables_initializer(), tf.tables_initializer()])
            sess.run(iterator.initializer)
            while len(got) < 9:
                got.append(plain(sess.run(element)))
        except tf.errors.OpError as error:
            got.append(type(error).__name__)
    print(label, repr(dataset).partition(" ")[2], got)


class Scale:
    def __call__(self, n):
        return n * 3


def options(**settings):
    made = tf.data.Options()
    for name, value in settings.items():
        setattr(made, name, value)
    return made


for name, content in [("a.txt", b"\xef\xbb\xbf1\r\n2\r\n"), ("b.txt", b"3\n\n4")]:
    with open(name, "wb") as out:
        out.write(content)
R = Dataset.range
ramps = lambda: R(1, 4).map(lambda n: tf.range(n))  # noqa: E731
show("a list result", lambda: R(2).map(lambda n: [n, [n, n]]))
show("partial and callable", lambda: R(2).map(functools.partial(tf.add, y=np.int64(1))).map(Scale()))
show("a static dimension", lambda: R(4).batch(2, True).map(lambda n: n.shape[0].value))
show("loops", lambda: R(3).map(lambda n: tf.while_loop(lambda i: i < 5, lambda i: i * 2 + 1, [n])))
show("case", lambda: R(3).map(lambda n: tf.case([(n < 1, lambda: 7), (n < 2, lambda: 8)], lambda: 9)))
show("map_fn", lambda: ramps().map(lambda row: tf.map_fn(tf.square, row)))
show("an op seed", lambda: R(2).map(lambda n: tf.random_uniform([], seed=5)), graph_seed=3)
show("a seeded shuffle", lambda: R(6).shuffle(6, seed=2).batch(6).repeat(2))
show("both seeds", lambda: R(6).shuffle(3, seed=2).batch(6), graph_seed=3)
show("py_func", lambda: R(2).map(lambda n: tuple(tf.py_func(lambda v: (v, "s%d" % v), [n], [tf.int64, tf.string]))))
show("py_func of the wrong type", lambda: R(2).map(lambda n: tf.py_func(lambda v: 1.5, [n], tf.float32)))
show("py_function", lambda: R(2).map(lambda n: tf.py_function(lambda v: v.numpy() + 1, [n], tf.int64)))
show("slices of lists", lambda: Dataset.from_tensor_slices([[1, 2], [3, 4]]))
show("uneven slices", lambda: Dataset.from_tensor_slices(([1, 2], [3])))
show("a scalar's slices", lambda: Dataset.from_tensor_slices(1))
show("zip", lambda: Dataset.zip((R(2), {"a": R(5, 9)})))
show("concatenate", lambda: R(2).batch(2, True).concatenate(R(3).batch(3, True)))
show("concatenate types", lambda: R(2).concatenate(R(2).map(tf.to_float)))
show("shard", lambda: R(7).shard(3, 1))
show("shard out of range", lambda: R(7).shard(3, 3))
show("interleave", lambda: R(3).interleave(lambda n: R(10 * n, 10 * n + 2), 2, num_parallel_calls=2))
show("window", lambda: R(5).window(2, 2).flat_map(lambda part: part.padded_batch(2, part.output_shapes)))
show("padded", lambda: ramps().padded_batch(2, [4], np.int64(-1)))
show("padded too little", lambda: ramps().padded_batch(2, [2]))
show("padded by shape objects", lambda: ramps().map(lambda r: {"r": r, "s": "x"}).padded_batch(
    3, {"r": tf.TensorShape([None]), "s": ()}, {"r": tf.constant(9, tf.int64), "s": ""}))
show("padded by a tensor", lambda: ramps().padded_batch(3, tf.constant([-1], tf.int64)))
show("lines", lambda: tf.data.TextLineDataset(["a.txt", "b.txt"]))
show("list_files", lambda: Dataset.list_files("./*.txt", shuffle=False).flat_map(tf.data.TextLineDataset).skip(3))
show("no files", lambda: Dataset.list_files("*.none"))
show("no folder", lambda: Dataset.list_files("none/*"))
show("fixed length", lambda: tf.data.FixedLengthRecordDataset("a.txt", 3, header_bytes=3))
show("fixed length, uneven", lambda: tf.data.FixedLengthRecordDataset("a.txt", 4))
show("cache", lambda: R(2).cache().repeat(2).take(3).prefetch(1))
show("empty for ever", lambda: R(0).repeat())
show("generator of dicts", lambda: Dataset.from_generator(lambda: [{"a": (1.5, [2])}], {"a": (tf.int32, tf.uint8)}))
show("generator of lists", lambda: Dataset.from_generator(lambda: [[1, 2]], (tf.int32, tf.int32)))
show("generator wraps around", lambda: Dataset.from_generator(lambda: [[255, 256]], tf.uint8))
show("sparse slices", lambda: Dataset.from_sparse_tensor_slices(tf.SparseTensor([[1, 0]], [5], [2, 1])))
show("old options", lambda: R(2).with_options(options(experimental_autotune=False, experimental_deterministic=True)))
show("apply", lambda: R(2).apply(lambda whole: whole.batch(2)))
show("apply nothing", lambda: R(2).apply(lambda whole: None))
