"""Bad files in eager mode: 1.13.1's records and error class, and a message that names the file."""

from pathlib import Path

import pytest
import tensorflow as tf

from tests.support.records import REST, SPEC, example, number, parse, write
from tfcompat import versions

SIZE = len(example(0)) + 16
Dataset, Errors = tf.data.Dataset, tf.errors


def damaged(change):
    def make(path):
        content = Path(write(path, range(3, 6))).read_bytes()
        Path(path).write_bytes(change(content))

    return make


def flipped(at):
    return damaged(lambda content: content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :])


# How the middle file is made, which of its records arrive, and the error that follows them.
FAULTS = {
    "missing": (lambda path: None, [], Errors.NotFoundError),
    "cut": (damaged(lambda content: content[:-5]), [3, 4], Errors.DataLossError),
    "corrupt": (flipped(SIZE + 14), [3], Errors.DataLossError),
    "corrupt at the start": (flipped(0), [], Errors.DataLossError),
    "mismatch": (lambda path: write(path, range(3, 6), bad=5), [3, 4], Errors.InvalidArgumentError),
    "mismatch at the start": (
        lambda path: write(path, [3], bad=3),
        [],
        Errors.InvalidArgumentError,
    ),
}


def by_batches(paths):
    n = number(*paths)
    return lambda: tf.train.batch([n], 2, **REST)


def by_reads(paths):
    reader, names = tf.TFRecordReader(), tf.train.string_input_producer(paths, 1, shuffle=False)
    return lambda: parse(reader.read(names).value)[None]


def by_iterator(dataset):
    return dataset.make_one_shot_iterator().get_next


def by_a_loop(paths):
    records = iter(tf.data.TFRecordDataset(paths))
    return lambda: parse(records.get_next())[None]


WAYS = {
    "loop": by_a_loop,
    "batch": by_batches,
    "reader": by_reads,
    "dataset": lambda paths: by_iterator(tf.data.TFRecordDataset(paths).map(parse).batch(1)),
    "map_and_batch": lambda paths: by_iterator(
        tf.data.TFRecordDataset(paths).apply(tf.contrib.data.map_and_batch(parse, 1))
    ),
    "flat_map": lambda paths: by_iterator(
        Dataset.from_tensor_slices(paths)
        .flat_map(tf.data.TFRecordDataset)
        .batch(1)
        .map(lambda records: tf.parse_example(records, SPEC)["n"])
    ),
}


def until_error(draw):
    got = []
    with pytest.raises(Errors.OpError) as caught:
        for _ in range(99):
            got += draw().numpy().tolist()
    return got, caught.value


@pytest.mark.parametrize("is_first", [False, True], ids=["second file", "first file"])
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("fault", FAULTS)
def test_earlier_records_arrive_and_the_error_names_the_file(fault, way, is_first):
    make, delivered, kind = FAULTS[fault]
    make("the bad one.tfr")
    before = [] if is_first else [write("good.tfr", range(3))]
    got, error = until_error(
        WAYS[way]([*before, "the bad one.tfr", write("later.tfr", range(6, 9))])
    )
    assert (got, type(error)) == ([0, 1, 2] * (not is_first) + delivered, kind)
    assert "Feature: n" in error.message or not fault.startswith("mismatch")
    assert "the bad one.tfr" in error.message
    assert "good.tfr" not in error.message and "later.tfr" not in error.message


@pytest.mark.parametrize("way", WAYS)
def test_an_empty_file_simply_ends(way):
    got, error = until_error(WAYS[way]([write("empty.tfr", [])]))
    assert (got, type(error)) == ([], Errors.OutOfRangeError)


def test_many_threads_name_the_very_record():
    n = number(write("good.tfr", range(50)), write("bad.tfr", range(50, 99), bad=50))
    got, error = until_error(lambda: tf.train.shuffle_batch([n], 4, 30, 10, num_threads=6, **REST))
    assert set(range(50)) <= set(got)
    assert "'bad.tfr:0'" in error.message


def test_a_bad_line_is_named_by_its_number():
    Path("rows.csv").write_bytes(b"1,2\r\n3,x\r\n")
    _, line = tf.TextLineReader().read(tf.train.string_input_producer(["rows.csv"]))
    _, y = tf.decode_csv(line, [[0], [0]])
    got, error = until_error(lambda: tf.train.batch([y], 1))
    assert got == [2] and "'rows.csv:2'" in error.message and "Field 1" in error.message


def test_an_error_crosses_from_one_pipeline_into_the_next():
    inner = tf.train.batch([number(write("bad.tfr", range(9), bad=4))], 2)
    got, error = until_error(lambda: tf.train.batch([inner], 1, enqueue_many=True))
    assert (got, type(error)) == ([0, 1, 2, 3], Errors.InvalidArgumentError)
    assert "bad.tfr" in error.message


def test_a_listed_compressed_file_is_named():
    for name in ("a.gz", "b.gz"):
        with tf.python_io.TFRecordWriter(name, "GZIP") as writer:
            writer.write(example(1, "other" if name == "b.gz" else "n"))
    names = Dataset.list_files("*.gz", shuffle=False)
    records = names.interleave(lambda name: tf.data.TFRecordDataset(name, "GZIP"), 2)
    _, error = until_error(by_iterator(records.map(parse).batch(1)))
    assert "b.gz" in error.message and "a.gz" not in error.message


def test_one_pipelines_error_leaves_another_running():
    bad, good = number(write("bad.tfr", [0], bad=0)), number(write("good.tfr", range(4)))
    until_error(lambda: tf.train.batch([bad], 1))
    assert until_error(lambda: tf.train.batch([good], 2))[0] == [0, 1, 2, 3]


@pytest.mark.parametrize("way", WAYS)
def test_a_binary_record_that_is_no_example_is_named(way):
    if versions.loaded_release() == (1, 15) and way in ("batch", "reader"):
        pytest.skip("TensorFlow 1.15's sessions crash on an error message that is not UTF-8")
    with tf.python_io.TFRecordWriter("photo.tfr") as writer:
        writer.write(b"\xff\xd8\xff\xe0 a bare JPEG")
    got, error = until_error(WAYS[way]([write("good.tfr", [1, 2]), "photo.tfr"]))
    assert (got, type(error)) == ([1, 2], Errors.InvalidArgumentError)
    assert "photo.tfr" in error.message and "good.tfr" not in error.message


def test_the_record_iterator_names_its_file():
    FAULTS["cut"][0]("cut.tfr")
    with pytest.raises(Errors.DataLossError, match="cut.tfr"):
        list(tf.python_io.tf_record_iterator("cut.tfr"))


def test_a_dataset_made_from_a_pattern_names_its_file():
    write("bad.tfr", [1], bad=1)
    batches = tf.data.experimental.make_batched_features_dataset("*.tfr", 1, SPEC)
    with pytest.raises(Errors.InvalidArgumentError, match="bad.tfr"):
        next(iter(batches))
