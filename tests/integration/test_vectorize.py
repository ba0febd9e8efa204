"""Per-record programs give the same records whether they run once a record or once a chunk."""

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record
from tests.support.per_record import (
    CONVERTED,
    LISTS,
    LOOPED,
    REFUSED,
    ROUNDED,
    WIDTH,
    assert_same,
    both_ways,
    examples,
    program,
    read,
    write,
)

pytestmark = per_record.needs_the_engine


def through_a_queue(path, compute, size=WIDTH, **options):
    def build():
        row = compute(read(path))
        settings = {"capacity": WIDTH - 1, "allow_smaller_final_batch": True, **options}
        return lambda: tf.train.batch(row, size, **settings)

    return build


def through_a_dataset(path, compute, is_fused=False, drop_remainder=False):
    def build():
        records = tf.data.TFRecordDataset(path)
        if is_fused:
            fuse = tf.data.experimental.map_and_batch(compute, WIDTH, drop_remainder=drop_remainder)
            return records.apply(fuse).make_one_shot_iterator().get_next
        return records.map(compute).batch(WIDTH, drop_remainder).make_one_shot_iterator().get_next

    return build


def side_by_side(table, names):
    def compute(record):
        row = tf.parse_single_example(record, per_record.FEATURES)
        return {name: table[name](row["x"], row) for name in names}

    return compute


def groups(table, size):
    names = list(table)
    return [names[at : at + size] for at in range(0, len(names), size)]


@pytest.fixture
def rows(tmp_path):
    return write(tmp_path / "rows.tfr", examples(44))


@pytest.mark.parametrize("through", [through_a_queue, through_a_dataset])
@pytest.mark.parametrize("names", groups(CONVERTED, 11), ids=lambda names: names[0])
def test_steps_that_have_a_rule(names, through, rows):
    got, want, said = both_ways(through(rows, side_by_side(CONVERTED, names)))
    assert said == ["sped up"]
    assert len(want) == 3
    assert_same(got, want)


def test_steps_that_round_stay_exact_where_a_run_can_be_repeated(rows):
    compute = side_by_side(ROUNDED, ROUNDED)
    got, want, (said,) = both_ways(through_a_queue(rows, compute))
    assert said.startswith("partly sped up: ")
    assert_same(got, want)
    got, want, said = both_ways(through_a_dataset(rows, compute))
    assert said == ["sped up"]
    assert_same(got, want, exactly=False)


@pytest.mark.parametrize("through", [through_a_queue, through_a_dataset])
@pytest.mark.parametrize("name", LOOPED)
def test_step_without_a_rule_runs_once_a_record(name, through, rows):
    got, want, (said,) = both_ways(through(rows, program(["maximum", name, "own scalar"])))
    assert said.startswith("partly sped up: ")
    assert_same(got, want)


@pytest.mark.parametrize("name", REFUSED)
def test_step_that_must_be_left_alone(name, rows):
    got, want, (said,) = both_ways(through_a_dataset(rows, program([name])))
    assert said.startswith("not sped up: ")
    assert "has a seed" in said
    assert_same(got, want)


@pytest.mark.parametrize("names", groups(LISTS, 6), ids=lambda names: names[0])
def test_padding_comes_after_the_arithmetic(names, rows):
    build = through_a_queue(rows, side_by_side(LISTS, names), 3, dynamic_pad=True)
    got, want, (said,) = both_ways(build)
    assert said == "sped up"
    assert_same(got, want)


@pytest.mark.parametrize("seed", range(40))
def test_random_program(seed, tmp_path):
    state, recipe = per_record.random_program(seed)
    count = state.randint(30, 70)
    bad = state.choice([None, state.randrange(count)])
    path = write(tmp_path / "rows.tfr", examples(count, seed, bad))
    eagerly = state.random() < 0.3
    if state.random() < 0.6:
        size, capacity = state.choice([1, 4, WIDTH]), state.choice([WIDTH - 1, 100])
        options = {"capacity": capacity, "dynamic_pad": bool(recipe[1])}
        got, want, _ = both_ways(through_a_queue(path, program(*recipe), size, **options), eagerly)
        assert_same(got, want)
    else:
        # Parallel calls of a seeded op have no fixed order, with the engine or without.
        steps, sparse = [each for each in recipe[0] if each not in REFUSED], recipe[2]
        fused, drops = state.random() < 0.5, state.random() < 0.5
        build = through_a_dataset(path, program(steps, None, sparse), fused, drops)
        got, want, _ = both_ways(build, eagerly)
        # TensorFlow optimises the functions of a dataset whatever the session says.
        assert_same(got, want, exactly=False)


@pytest.mark.parametrize("through", [through_a_queue, through_a_dataset])
def test_each_record_gets_random_numbers_of_its_own(through, rows):
    def compute(record):
        zero = tf.to_float(0 * tf.parse_single_example(record, per_record.FEATURES)["n"])
        draws = [tf.random_uniform([]), tf.random_normal([2])[0], tf.truncated_normal([])]
        draws.append(tf.to_float(tf.random_uniform([], 0, 2**24, tf.int32)))
        return {"draws": tf.stack(draws) + zero}

    got, _, said = both_ways(through(rows, compute))
    assert said == ["sped up"]
    for column in np.concatenate([batch["draws"] for batch in got]).T:
        assert len(set(column)) > 40


@pytest.mark.parametrize("through", [through_a_queue, through_a_dataset])
def test_an_op_that_only_fails_still_runs(through, rows):
    def compute(record):
        n = tf.parse_single_example(record, per_record.FEATURES)["n"]
        with tf.control_dependencies([tf.check_numerics(1 / tf.to_float(n - 20), "finite")]):
            return {"n": tf.identity(n)}

    got, want, _ = both_ways(through(rows, compute))
    assert "InvalidArgumentError" in want
    assert_same(got, want)


@pytest.mark.parametrize("through", [through_a_queue, through_a_dataset])
def test_records_that_fail_only_together_all_arrive(through, tmp_path):
    path = write(tmp_path / "rows.tfr", [bytes(range(n % 3 + 4)) for n in range(200)])

    def compute(record):
        return {"head": tf.reshape(tf.decode_raw(record, tf.uint8)[:4], [2, 2])}

    got, want, _ = both_ways(through(path, compute))
    assert len(want) == 13
    assert_same(got, want)


def test_odd_examples_parse_as_they_do_alone():
    def example(**features):
        made = tf.train.Example()
        for name, fill in features.items():
            fill(made.features.feature[name])
        return made.SerializeToString()

    def ints(*values):
        return lambda feature: (
            feature.int64_list.SetInParent(),
            feature.int64_list.value.extend(values),
        )

    odd = [b"", b"\xff\x01", example(a=ints()), example(a=lambda feature: None)]
    odd += [example(a=ints(1, 2, 3)), example(a=lambda feature: feature.float_list.value.append(1))]
    odd += [example(a=ints(1, 2)) + example(a=ints(3, 4)), example(b=ints(1))]
    odd += [example(a=lambda feature: feature.float_list.SetInParent())]
    kinds = [tf.FixedLenFeature([2], tf.int64, [0, 0]), tf.VarLenFeature(tf.int64)]
    kinds.append(tf.FixedLenSequenceFeature([2], tf.int64, True))
    for kind in kinds:

        def compute(record, kind=kind):
            value = tf.parse_single_example(record, {"a": kind})["a"]
            return tf.size(value) if isinstance(kind, tf.FixedLenSequenceFeature) else value

        def build(compute=compute):
            records = tf.data.Dataset.from_tensor_slices(np.repeat(np.array(odd, object), WIDTH))
            return records.map(compute).batch(WIDTH).make_one_shot_iterator().get_next

        got, want, said = both_ways(build)
        assert said == ["sped up"]
        assert_same(got, want)


def test_sequence_examples(tmp_path):
    records = []
    for n in range(40):
        example = tf.train.SequenceExample()
        example.context.feature["n"].int64_list.value.append(n)
        example.context.feature["tags"].int64_list.value.extend(range(n % 3))
        for step in range(n % 4):
            example.feature_lists.feature_list["at"].feature.add().float_list.value.extend(
                [n, step]
            )
        records.append(example.SerializeToString())
    context = {"n": tf.FixedLenFeature([], tf.int64), "tags": tf.VarLenFeature(tf.int64)}
    steps = {"at": tf.FixedLenSequenceFeature([2], tf.float32, allow_missing=True)}

    def compute(record):
        fixed, lists = tf.parse_single_sequence_example(record, context, steps)
        return {**fixed, "at": lists["at"] + 1, "length": tf.shape(lists["at"])[0]}

    path = write(tmp_path / "steps.tfr", records)
    got, want, said = both_ways(through_a_queue(path, compute, 3, dynamic_pad=True))
    assert said == ["sped up"]
    assert_same(got, want)


def test_tables_and_variables(rows):
    def build():
        row = tf.parse_single_example(read(rows), per_record.FEATURES)
        table = tf.contrib.lookup.index_table_from_tensor(["a", "ab"], num_oov_buckets=0)
        weights = [tf.Variable(np.arange(44.0), use_resource=each) for each in (False, True)]
        found = table.lookup(tf.sparse_tensor_to_dense(row["names"], ""))
        picked = [tf.gather(each, row["n"]) + tf.reduce_max(each) for each in weights]
        scale = tf.placeholder_with_default(2.0, [])
        return lambda: tf.train.batch([found, *picked, row["x"] * scale], 4, dynamic_pad=True)

    got, want, said = both_ways(build)
    assert said == ["sped up"]
    assert_same(got, want)


def test_decoding_a_picture_leaves_the_rest_to_be_sped_up(tmp_path):
    with tfcompat.graph(), tf.Session() as sess:
        pixels = tf.placeholder(tf.uint8, [None, None, 3])
        png, state = tf.image.encode_png(pixels), np.random.RandomState(0)
        files = [
            sess.run(png, {pixels: state.randint(0, 256, (5 + n % 4, 6, 3))}) for n in range(40)
        ]
    records = []
    for each in files:
        example = tf.train.Example()
        example.features.feature["png"].bytes_list.value.append(each)
        records.append(example.SerializeToString())
    path = write(tmp_path / "pictures.tfr", records)

    def compute(record):
        data = tf.parse_single_example(record, {"png": tf.FixedLenFeature([], tf.string)})["png"]
        image = tf.image.resize_images(tf.image.decode_png(data, 3), [4, 4])
        return {"image": tf.image.flip_left_right(image) - 128}

    for through in (through_a_queue, through_a_dataset):
        got, want, (said,) = both_ways(through(path, compute))
        assert said.startswith("partly sped up: tf.image.decode_png at test_vectorize.py:")
        assert_same(got, want)
