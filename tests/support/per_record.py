"""Steps of per-record programs, and ways to run one with and without the speed-ups."""

import contextlib
import os
import random
from unittest import mock

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tfcompat import versions
from tfcompat.inputs import speed

needs_the_engine = pytest.mark.skipif(
    versions.loaded_release() < (2, 4), reason="the speed-ups need TensorFlow 2.4"
)
# Also the size of a batch and of a chunk, so that no shape check can notice mixed-up axes.
WIDTH = 16
FEATURES = {
    "x": tf.FixedLenFeature([WIDTH], tf.float32),
    "n": tf.FixedLenFeature([], tf.int64),
    "spare": tf.FixedLenFeature([2], tf.int64, [7, 8]),
    "raw": tf.FixedLenFeature([], tf.string),
    "line": tf.FixedLenFeature([], tf.string),
    "ids": tf.VarLenFeature(tf.int64),
    "names": tf.VarLenFeature(tf.string),
    "pairs": tf.FixedLenSequenceFeature([2], tf.float32, True),
}


def examples(count, seed=0, bad=None):
    """The record at `bad` lacks a feature."""
    state = np.random.RandomState(seed)
    for n in range(count):
        example = tf.train.Example()
        feature = example.features.feature
        feature["x"].float_list.value.extend(state.randint(-8, 9, WIDTH) / 4)
        feature["m" if n == bad else "n"].int64_list.value.append(n)
        feature["raw"].bytes_list.value.append(state.bytes(WIDTH))
        feature["line"].bytes_list.value.append(b"%d,%d.5, w%d\0" % (n, n % 7, n % 3))
        if n % 5:
            feature["ids"].int64_list.value.extend(state.randint(0, WIDTH, n % 4).tolist())
            feature["spare"].int64_list.value.extend([n, -n])
        feature["names"].bytes_list.value.extend([b"ab"[: n % 3]] * (n % 3))
        feature["pairs"].float_list.value.extend(state.rand(2 * state.randint(4)))
        yield example.SerializeToString()


def write(path, records):
    with tf.python_io.TFRecordWriter(str(path)) as writer:
        for record in records:
            writer.write(record)
    return str(path)


def square(x):
    return tf.reshape(x, [4, 4])


def flat(x):
    return tf.reshape(x, [WIDTH])


def ids(row):
    return tf.sparse_tensor_to_dense(row["ids"])


def checked(x, row):
    with tf.control_dependencies([tf.assert_less(row["n"], np.int64(45))]):
        return tf.identity(x)


def flipped_and_back(x, _):
    heads = tf.random_uniform([]) < 0.5
    once = tf.cond(heads, lambda: x[::-1], lambda: x)
    return tf.cond(heads, lambda: once[::-1], lambda: once)


def nested_conds(x, row):
    def inner():
        return tf.cond(row["n"] % 3 > 0, lambda: x + 1, lambda: tf.ones([WIDTH]))

    return tf.cond(x[0] > 0, inner, lambda: -x)


def doubled(x, times):
    def body(n, x):
        return n + 1, tf.cond(n > 0, lambda: x * 2, lambda: x + 1)

    return tf.while_loop(lambda n, _: n < tf.to_int32(times), body, (0, x))[1]


def cells(row):
    return tf.decode_csv(row["line"], [[0], [0.0], [""]])


# Each takes a vector of `WIDTH` floats and the parsed record, and gives another such vector.
CONVERTED = {
    "own scalar": lambda x, row: x * x[3] - tf.to_float(row["n"]),
    "wider constant": lambda x, row: x[0] + np.arange(WIDTH, dtype="f"),
    "outer product": lambda x, row: flat(x[:4, None] * x[4:8]),
    "maximum": lambda x, row: x - tf.reduce_max(x),
    "minimum of rows": lambda x, row: flat(square(x) - tf.reduce_min(square(x), 1, keepdims=True)),
    "maximum of columns": lambda x, row: flat(square(x) - tf.reduce_max(square(x), 0)),
    "integer sum": lambda x, row: x + tf.to_float(tf.reduce_sum(tf.to_int32(x))),
    "any": lambda x, row: x + tf.to_float(tf.reduce_any(x > 1.9) | tf.reduce_all(x < 2)),
    "argmax": lambda x, row: x + tf.to_float(tf.argmax(x) - tf.argmin(square(x), 1)[2]),
    "cumsum": lambda x, row: flat(tf.cumsum(square(x), reverse=True, exclusive=True)),
    "top": lambda x, row: tf.nn.top_k(x, WIDTH).values,
    "transpose": lambda x, row: flat(tf.transpose(square(x))),
    "transpose of three": lambda x, row: flat(tf.transpose(tf.reshape(x, [2, 4, -1]), [1, 2, 0])),
    "transpose of bytes": lambda x, row: tf.to_float(
        flat(tf.transpose(tf.reshape(tf.cast(tf.abs(x), tf.uint8), [2, 4, 2]), [1, 2, 0]))
    ),
    "transpose of four": lambda x, row: flat(tf.transpose(tf.reshape(x, [2] * 4), [2, 3, 1, 0])),
    "reverse": lambda x, row: flat(tf.reverse(square(x), [-2]))[::-1],
    "slices": lambda x, row: tf.concat([x[-3:], square(x)[..., 1], tf.slice(x, [2], [9])], 0),
    "new axes": lambda x, row: tf.squeeze(tf.expand_dims(x[None, :, None], 0)),
    "squeeze one": lambda x, row: tf.squeeze(tf.expand_dims(x, -1), [1]),
    "stack": lambda x, row: flat(tf.stack([x[:8], tf.ones([8])], -1)),
    "unstack": lambda x, row: tf.concat(tf.unstack(square(x), axis=1), -1),
    "split": lambda x, row: tf.concat(tf.split(x, 2)[::-1], 0) + tf.split(x, [1, -1])[0],
    "tile": lambda x, row: flat(tf.tile(square(x)[:2, :2], [2, 2])),
    "pad": lambda x, row: tf.pad(x[:8], [[3, 5]], "REFLECT") + tf.pad(x[2:], [[0, 2]]),
    "pad with a value": lambda x, row: tf.pad(x[2:], [[1, 1]], constant_values=3),
    "fill": lambda x, row: tf.fill([WIDTH], x[1]) + tf.zeros_like(x, optimize=False),
    "gather": lambda x, row: tf.gather(x, [*range(1, WIDTH), 0]),
    "own gather": lambda x, row: x + tf.gather(x, row["n"] % WIDTH),
    "own gather of columns": lambda x, row: flat(
        square(x) + tf.gather(square(x), row["spare"] % 4, axis=1)[:, :1]
    ),
    "table": lambda x, row: x + tf.gather(np.eye(40, dtype="f")[:, :WIDTH], row["n"] % 40),
    "one hot": lambda x, row: x + tf.one_hot(row["n"] % 20, WIDTH),
    "one hot, first axis": lambda x, row: x + flat(tf.one_hot(row["spare"] % 8, 8, axis=0)),
    "where": lambda x, row: tf.where(x > 0, x, -2 * x),
    "where by rows": lambda x, row: flat(tf.where(x[:4] > 0, square(x), tf.ones([4, 4]))),
    "where, fixed": lambda x, row: flat(tf.where([True, False] * 2, square(x), -square(x))),
    "where, scalar": lambda x, row: tf.where(x[0] > 0, x, -x),
    "cond": lambda x, row: tf.cond(tf.reduce_max(x) > 1.8, lambda: -x, lambda: x + 1),
    "nested conds": nested_conds,
    "fixed cond": lambda x, row: tf.cond(tf.constant(True), lambda: x * 2, lambda: x),
    "flip": flipped_and_back,
    "draws": lambda x, row: x + tf.floor(tf.random_uniform([WIDTH])) * tf.random_normal([]),
    "assertion": checked,
    "rounding": lambda x, row: tf.round(x) + tf.ceil(x) * tf.sign(x) + tf.abs(x) % 0.75 + x // 0.5,
    "clip": lambda x, row: tf.clip_by_value(tf.nn.relu(x) + tf.square(x), -1, x[2] + 9),
    "shapes": lambda x, row: x + tf.to_float(tf.shape(square(x))[1] + tf.size(x) + tf.rank(x)),
    "bytes": lambda x, row: x + flat(tf.to_float(tf.decode_raw(row["raw"], tf.uint8))),
    "first bytes": lambda x, row: x + tf.to_float(tf.decode_raw(row["raw"], tf.int16)[-2]),
    "bits": lambda x, row: x + tf.to_float(tf.bitcast(row["spare"], tf.int32)[1, 0]),
    "csv": lambda x, row: x * cells(row)[1] + tf.to_float(tf.strings.length(cells(row)[2])),
    "hash": lambda x, row: x + tf.to_float(tf.string_to_hash_bucket_fast(row["line"], 9)),
    "text": lambda x, row: x + tf.string_to_number(tf.string_join(["1", tf.as_string(row["n"])])),
    "words": lambda x, row: x + tf.to_float(tf.size(tf.string_split([row["line"]], "1").values)),
    "length": lambda x, row: x + tf.to_float(tf.shape(row["pairs"])[0] + tf.size(ids(row))),
    "sum of a list": lambda x, row: x + tf.to_float(tf.reduce_sum(ids(row) * row["n"] + 1)),
    "last of a list": lambda x, row: x + tf.to_float(tf.concat([[3], ids(row)], 0)[-1]),
    "resize": lambda x, row: flat(tf.image.resize_images(square(x)[:2, :3, None], [4, 4])),
}
# Converted where a last bit may differ, and else run once a record.
ROUNDED = {
    "mean": lambda x, row: x - tf.reduce_mean(x / 3),
    "sum of columns": lambda x, row: flat(square(x) + tf.reduce_sum(square(x) / 3, 0)),
    "normalise": lambda x, row: tf.nn.l2_normalize(x),
    "logarithm": lambda x, row: x + tf.log1p(tf.abs(x[0])) + tf.exp(-tf.abs(x[1])),
    "softmax": lambda x, row: flat(tf.nn.softmax(square(x))),
    "standardise": lambda x, row: flat(tf.image.per_image_standardization(square(x)[..., None])),
}
LOOPED = {
    "while": lambda x, row: doubled(x, row["n"] % 3),
    "nested loops": lambda x, row: flat(tf.map_fn(lambda x: doubled(x, row["n"] % 2), square(x))),
    "fixed loop": lambda x, row: x + doubled(tf.ones([WIDTH]), 2),
    "guarded loop": lambda x, row: tf.cond(row["n"] % 2 > 0, lambda: doubled(x, 2), lambda: x),
    "matmul": lambda x, row: flat(tf.matmul(square(x), tf.eye(4))),
    "own slice": lambda x, row: flat(tf.slice(tf.tile(x, [2]), [row["n"] % 9], [WIDTH])),
    "unique": lambda x, row: x + tf.to_float(tf.size(tf.unique(x).y)),
    "mask": lambda x, row: x + tf.reduce_sum(tf.boolean_mask(x, x > 0)),
    "minimum of a list": lambda x, row: x + tf.minimum(tf.reduce_min(row["pairs"]), 2),
    "guarded index": lambda x, row: tf.cond(
        tf.size(ids(row)) > 0, lambda: x + tf.to_float(ids(row)[0]), lambda: x
    ),
    "guarded division": lambda x, row: tf.cond(
        row["n"] % 2 > 0, lambda: x + tf.to_float(6 // (row["n"] % 2)), lambda: x
    ),
    "shuffle": lambda x, row: tf.nn.top_k(tf.random_shuffle(x), WIDTH).values,
}
REFUSED = {
    "seeded": lambda x, row: x + tf.random_uniform([WIDTH], seed=3),
    "seeded in a loop": lambda x, row: tf.map_fn(
        lambda x: x + tf.random_uniform([], seed=3), x, parallel_iterations=1
    ),
}
STEPS = {**CONVERTED, **ROUNDED, **LOOPED, **REFUSED}
# Results whose length varies.
LISTS = {
    "plain": lambda x, row: ids(row),
    "arithmetic": lambda x, row: tf.to_float(ids(row)) * x[0] + 1,
    "rows": lambda x, row: row["pairs"] + x[:2],
    "regrouped": lambda x, row: tf.reshape(row["pairs"], [-1]),
    "column": lambda x, row: tf.expand_dims(ids(row), 1),
    "strings": lambda x, row: tf.sparse_tensor_to_dense(row["names"], "?"),
    "joined": lambda x, row: tf.concat([[1], ids(row), row["spare"], ids(row)], 0),
    "cut": lambda x, row: ids(row)[1:-1],
    "cut at the end": lambda x, row: ids(row)[-2:],
    "chosen": lambda x, row: tf.where(ids(row) > 5, ids(row), -ids(row)),
    "encoded": lambda x, row: tf.one_hot(ids(row), 3),
    "decoded": lambda x, row: tf.decode_raw(row["line"], tf.uint8),
    "reversed": lambda x, row: ids(row)[::-1],
    "positive": lambda x, row: tf.boolean_mask(x, x > 0),
}


def program(steps, a_list=None, sparse=False):
    def compute(record):
        row = tf.parse_single_example(record, FEATURES)
        x = row["x"]
        for name in steps:
            x = STEPS[name](x, row)
        result = {"x": x, "n": row["n"]}
        if a_list:
            result["list"] = LISTS[a_list](x, row)
        if sparse:
            result.update(ids=tf.to_int32(row["ids"]), names=row["names"])
        return result

    return compute


def random_steps(state):
    # One step in a loop or refused decides for the whole program, so they are rare.
    pools = state.choices(
        [CONVERTED, ROUNDED, LOOPED, REFUSED], [30, 3, 4, 1], k=state.randint(1, 5)
    )
    return [state.choice(sorted(pool)) for pool in pools]


def random_program(seed):
    state = random.Random(seed)
    a_list = state.choice([None, state.choice(sorted(LISTS))])
    return state, (random_steps(state), a_list, state.random() < 0.3)


def read(*paths, reader=None, epochs=1):
    names = tf.train.string_input_producer(list(map(str, paths)), epochs, shuffle=False)
    return (reader or tf.TFRecordReader()).read(names).value


@contextlib.contextmanager
def engine(is_on=True):
    """Yields what `--explain` says."""
    said = []
    with mock.patch.dict(os.environ, {speed.SWITCH: str(int(is_on)), speed.EXPLAIN: "1"}):
        with mock.patch.object(speed, "explain", lambda _, verdict: said.append(verdict)):
            yield said


@contextlib.contextmanager
def running():
    """A session whose queue runners have started."""
    coord = tf.train.Coordinator()
    # It regroups sums of floats by their shapes, which would hide a difference in the last bit.
    config = tf.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    with tf.Session(config=config) as sess:
        sess.run([tf.local_variables_initializer(), tf.global_variables_initializer()])
        sess.run(tf.tables_initializer())
        threads = tf.train.start_queue_runners(sess, coord)
        try:
            yield sess
        finally:
            coord.request_stop()
            coord.join(threads, stop_grace_period_secs=20)


def drain(fetches):
    """Each batch and each error, to the end of the data, and then the error of the runners."""
    events = []
    try:
        with running() as sess:
            while True:
                try:
                    events.append(sess.run(fetches))
                except tf.errors.OutOfRangeError:
                    break
                except tf.errors.OpError as error:
                    events.append(type(error).__name__)
    except tf.errors.OpError as error:
        events.append(type(error).__name__)
    return events


def drain_eagerly(draw):
    events = []
    while len(events) < 10000:
        try:
            events.append(draw())
        except tf.errors.OutOfRangeError:
            return events
        except tf.errors.OpError as error:
            return [*events, type(error).__name__]
    raise AssertionError("The data did not end.")


def both_ways(build, eagerly=False):
    """The events with the engine and without, and what it said. `build` gives a draw function."""
    outcomes = []
    for is_on in (False, True):
        with engine(is_on) as said:
            if eagerly:
                tf.reset_default_graph()
                outcomes.append(drain_eagerly(build()))
            else:
                with tfcompat.graph():
                    outcomes.append(drain(build()()))
    return outcomes[1], outcomes[0], said


def assert_same(got, want, exactly=True):
    assert len(got) == len(want), (got[-1:], want[-1:])
    for ours, theirs in zip(map(_arrays, got), map(_arrays, want)):
        for a, b in zip(ours, theirs):
            assert (a.dtype, a.shape) == (b.dtype, b.shape)
            if exactly or a.dtype.kind != "f":
                np.testing.assert_array_equal(a, b)
            else:
                np.testing.assert_allclose(a, b, rtol=1e-5, atol=1e-5)


def _arrays(event):
    if isinstance(event, dict):
        event = [event[key] for key in sorted(event)]
    if isinstance(event, tf.SparseTensor):
        event = [event.indices, event.values, event.dense_shape]
    if isinstance(event, (list, tuple)):
        return [array for part in event for array in _arrays(part)]
    return [np.asarray(event.numpy() if hasattr(event, "numpy") else event)]
