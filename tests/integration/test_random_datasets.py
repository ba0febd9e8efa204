"""A random chain of dataset stages gives the same batches and errors, sped up or not.

To try other seeds, set PIPELINE_SEEDS to the first and the last, such as 100-500.
"""

import os
import random

import numpy as np
import pytest
import tensorflow as tf

from tests.support import per_record, random_records
from tests.support.random_ops import chain

pytestmark = per_record.needs_the_engine
FIRST, LAST = map(int, os.environ.get("PIPELINE_SEEDS", "0-15").split("-"))
Dataset, more = tf.data.Dataset, tf.data.experimental
COUNT = 150


def sentence(number):
    # A few long ones, whose padding must not wait in a buffer.
    return " ".join(map(str, range(number, number + (900 if number == 77 else number % 7))))


def words_of(line):
    return tf.string_to_number(tf.string_split([line]).values, tf.int64)


def lines(bad):
    texts = [f"{n}|{'oops' if n == bad else sentence(n)}" for n in range(COUNT)]
    with open("lines.txt", "w") as file:
        file.write("\n".join(texts))
    return texts


def parse(line):
    number, rest = tf.decode_csv(line, [tf.constant([], tf.int64), [""]], "|")
    return number, words_of(rest)


def in_python(number, bad):
    if number == bad:
        raise ValueError("a bad record")
    return np.array(sentence(number).split(), np.int64)


def from_a_file(bad):
    lines(bad)
    return tf.data.TextLineDataset("lines.txt").map(parse)


def from_slices(bad):
    return Dataset.from_tensor_slices(lines(bad)).map(parse, tf.constant(2, tf.int32))


def zipped(bad):
    return Dataset.zip((Dataset.range(COUNT - 3), from_a_file(bad).map(lambda _, words: words)))


def interleaved(bad):
    lines(bad)
    read = lambda skip: tf.data.TextLineDataset("lines.txt").skip(skip).map(parse)  # noqa: E731
    return Dataset.range(0, 100, 70).flat_map(read)


def generated(bad):
    def generate():
        for number in range(COUNT):
            yield number, [[1]] if number == bad else in_python(number, None).tolist()

    return Dataset.from_generator(generate, (tf.int64, tf.int64), ([], [None]))


def through_python(bad):
    def call(number):
        words = tf.py_func(lambda number: in_python(number, bad), [number], tf.int64)
        words.set_shape([None])
        return number, words

    return Dataset.range(COUNT).map(call)


SOURCES = [from_a_file, from_a_file, from_slices, zipped, interleaved, generated, through_python]
# These leave each error just where it was.
MOVES = {
    "shuffle": lambda data: data.shuffle(40, seed=3),
    "small shuffle": lambda data: data.shuffle(17, seed=4, reshuffle_each_iteration=False),
    "shuffle and repeat": lambda data: data.apply(more.shuffle_and_repeat(25, 2, seed=5)),
    "repeat": lambda data: data.repeat(2),
    "prefetch": lambda data: data.prefetch(3),
    "take": lambda data: data.take(131),
    "skip": lambda data: data.skip(9),
    "shard": lambda data: data.shard(2, 1),
    "cache": lambda data: data.cache(),
    "ignore errors": lambda data: data.apply(more.ignore_errors()),
    "options": lambda data: data.with_options(tf.data.Options()),
}
FUNCTIONS = {
    "filter": lambda data: data.filter(lambda _, words: tf.size(words) > 0),
    "rare filter": lambda data: data.filter(lambda number, _: number % 50 < 9),
    "cut": lambda data: data.map(lambda number, words: (number, words[:5])),
    "mark": lambda data: data.map(lambda n, words: (n + 1, tf.concat([[n], words * 2], 0)), 2),
    "flat map": lambda data: data.flat_map(lambda *record: Dataset.from_tensors(record)),
}


def buckets(data, size):
    def batch(key, bucket):
        return bucket.padded_batch(size, ([], [None]), (key, key - 9))

    key = lambda _, words: tf.to_int64(tf.size(words) // 3)  # noqa: E731
    return data.apply(more.group_by_window(key, batch, size + 5))


def by_length(data, size):
    bucket = more.bucket_by_sequence_length(
        lambda _, words: tf.size(words), [3, 6, 2000], [size, 5, 20, 1], pad_to_bucket_boundary=True
    )
    return data.apply(bucket).prefetch(2)


def evened(number, words):
    return {"number": number, "words": tf.pad(words[:2], [[0, 2 - tf.size(words[:2])]])}


ENDS = {
    "padded": lambda data, size: data.padded_batch(size, ([], [None])),
    "padded with a value": lambda data, size: data.padded_batch(
        size, ([], [None]), (np.int64(0), np.int64(-7)), drop_remainder=True
    ),
    "padded too short": lambda data, size: data.padded_batch(size, ([], [30])),
    "batch": lambda data, size: data.map(evened).batch(size, drop_remainder=True),
    "later batch": lambda data, size: data.map(evened).repeat(2).batch(size),
    "uneven batch": lambda data, size: data.prefetch(1).batch(size),
    "buckets": buckets,
    "by length": by_length,
}


def started(data):
    iterator = data.make_initializable_iterator()
    if not tf.executing_eagerly():
        tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, iterator.initializer)
    return iterator.get_next


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_stages(seed):
    state = random.Random(seed)
    source, end = SOURCES[seed % len(SOURCES)], state.choice(sorted(ENDS))
    size, bad = state.choice([16, 21]), state.choice([None, None, 0, 58, COUNT - 1])
    # After a later function, an error of an earlier one may come sooner.
    has_one_place = bad is not None
    first = state.sample(sorted(FUNCTIONS)[:2], state.randrange(2))
    first = first if has_one_place and source not in (generated, through_python) else []
    pool = MOVES if has_one_place else {**MOVES, **FUNCTIONS}
    names = first + state.choices(sorted(pool), k=state.randrange(5))
    if has_one_place and not end.startswith(("padded", "uneven")):
        end = "padded"
    print(source.__name__, names, end, size, bad)

    def build():
        data = source(bad)
        for name in names:
            data = {**MOVES, **FUNCTIONS}[name](data)
        return started(ENDS[end](data, size))

    got, want, said = per_record.both_ways(build, eagerly=seed % 3 == 2)
    print(said)
    per_record.assert_same(got, want)
    assert not any("failed" in each for each in said)
    if source not in (generated, through_python) and "flat map" not in names:
        assert said == ["sped up"]


@pytest.mark.parametrize("seed", range(FIRST, (FIRST + LAST) // 2 + 1))
def test_ops_before_a_shuffle_and_padding(seed, tmp_path):
    random_records.write_data(tmp_path)
    kind = ["example", "sequence", "csv"][seed % 3]
    read = tf.data.TextLineDataset if kind == "csv" else tf.data.TFRecordDataset

    def build():
        table = tf.contrib.lookup.index_table_from_tensor(random_records.WORDS[1:5])
        weights = tf.constant(np.arange(5, dtype="f") / 2)
        data = read([str(tmp_path / f"{kind}{part}") for part in range(4)]).map(
            lambda record: tuple(chain(seed, kind, record, table, weights, True, False, []))
        )
        data = data.shuffle(20, seed=1)
        return started(data.padded_batch(32, data.output_shapes))

    got, want, said = per_record.both_ways(build)
    print(said)
    per_record.assert_same(got, want, exactly=False)
    assert not any("failed" in each for each in said)


def counted_calls(source, stages, batches):
    """How many records Python has made when each batch arrives."""
    calls = []

    def make(number):
        calls.append(number)
        return number

    def build():
        if source == "generator":
            data = Dataset.from_generator(lambda: map(make, range(70)), tf.int64, [])
        else:
            data = Dataset.range(70).map(lambda n: tf.reshape(tf.py_func(make, [n], tf.int64), []))
        return stages(data).batch(16)

    outcomes = []
    for is_on in (False, True):
        with per_record.engine(is_on) as said:
            data, outcome = build(), []
            for _ in range(2):
                calls.clear()
                iterator = data.make_one_shot_iterator()
                outcome += [
                    (iterator.get_next().numpy().tolist(), len(calls)) for _ in range(batches)
                ]
            outcomes.append(outcome)
    return outcomes, said


@pytest.mark.parametrize("source", ["generator", "py_func"])
@pytest.mark.parametrize(
    "stages", [lambda data: data.repeat(), lambda data: data.shuffle(21, seed=1).repeat()]
)
def test_python_is_not_called_ahead(source, stages):
    (plain, fast), said = counted_calls(source, stages, 11)
    assert said == ["sped up"]
    assert fast == plain


@pytest.mark.parametrize("eagerly", [False, True])
def test_slices_are_gathered_for_a_whole_batch(eagerly):
    def build():
        columns = {"x": np.arange(60.0).reshape(20, 3), "name": list("abcdefghijklmnopqrst")}
        data = Dataset.from_tensor_slices(columns).shuffle(9, seed=2).repeat(3)
        return started(data.batch(8, drop_remainder=True))

    got, want, said = per_record.both_ways(build, eagerly)
    assert said == ["sped up"] and len(got) == 7
    per_record.assert_same(got, want)


def test_a_filter_after_python_needs_a_prefetch():
    with per_record.engine() as said:
        data = Dataset.from_generator(lambda: range(99), tf.int64, []).filter(lambda n: n % 3 > 0)
        batches = data.batch(16).prefetch(2)
    assert "add `prefetch(2)` after the batch" in said[0] and said[1] == "sped up"
    assert np.concatenate(list(batches)).tolist() == [n for n in range(99) if n % 3]


@pytest.mark.parametrize("eagerly", [False, True])
def test_stop_iteration_in_a_map_ends_the_epoch(eagerly):
    def stop(number):
        if number == 37:
            raise StopIteration
        return number

    def build():
        data = Dataset.range(99).map(lambda n: tf.reshape(tf.py_func(stop, [n], tf.int64), []))
        return started(data.repeat(2).batch(16))

    got, want, said = per_record.both_ways(build, eagerly)
    assert said == ["sped up"]
    assert np.concatenate(got).tolist() == np.concatenate(want).tolist() == [*range(37)] * 2


def test_a_generator_may_fill_one_array_again_and_vary_in_two_dimensions():
    def generate():
        counter = np.zeros(1, np.int32)
        for number in range(40):
            counter[0] = number
            yield {"n": counter, "chars": [["a", "é"][: 1 + number % 2]] * (1 + number % 5)}

    with per_record.engine() as said:
        data = Dataset.from_generator(generate, {"n": tf.int32, "chars": tf.string})
        shapes, fillers = {"n": [1], "chars": [None, 3]}, {"n": 0, "chars": "?"}
        batches = list(data.shuffle(9, seed=1).padded_batch(16, shapes, fillers))
    assert said == ["sped up"]
    rows = {
        int(n): chars for each in batches for (n,), chars in zip(each["n"], each["chars"].numpy())
    }
    assert sorted(rows) == list(range(40))
    assert rows[1].tolist() == [[b"a", "é".encode(), b"?"]] * 2 + [[b"?"] * 3] * 3


@pytest.mark.parametrize("buffer", [1, 10, 50])
def test_a_damaged_file_fails_the_same_batch(buffer):
    path = per_record.write("rows.tfr", per_record.examples(120))
    with open(path, "r+b") as file:
        file.truncate(os.path.getsize(path) * 7 // 8 + 1)

    def build():
        data = tf.data.TFRecordDataset(path).map(per_record.program([]))
        return started(data.shuffle(buffer, seed=1).batch(16))

    got, want, said = per_record.both_ways(build, eagerly=True)
    assert said == ["sped up"] and want[-1] == "DataLossError"
    per_record.assert_same(got, want)


def test_a_graph_seed_gives_one_order_with_sparse_lists():
    path = per_record.write("rows.tfr", per_record.examples(70))

    def build():
        tf.set_random_seed(7)
        data = tf.data.TFRecordDataset(path).map(per_record.program([], sparse=True))
        return started(data.shuffle(30).filter(lambda row: row["n"] % 5 > 0).repeat(2).batch(16))

    got, want, said = per_record.both_ways(build)
    assert said == ["sped up"]
    per_record.assert_same(got, want)
