"""`--explain`, the switch, and what must not depend on whether a dataset was sped up."""

import contextlib
import itertools
import os

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support import per_record, records
from tests.support.per_record import engine
from tests.support.programs import output, python

PROGRAM = """
    import tensorflow as tf

    numbers = tf.train.slice_input_producer([list(range(40))], shuffle=False)[0]
    plain = tf.train.batch([numbers * 2], 4)
    other = tf.train.slice_input_producer([list(range(40))], shuffle=False)[0]
    slow = tf.train.batch([tf.reshape(tf.py_function(abs, [other], tf.int32), [])], 4)
    tf.data.Dataset.range(9).map(tf.square).batch(8)
    tf.data.Dataset.range(9).map(tf.square).shuffle(4).batch(4)
    with tf.train.MonitoredSession() as sess:
        print([each.tolist() for each in sess.run([plain, slow])])
"""
PRINTED = "[[0, 2, 4, 6], [0, 1, 2, 3]]\n"


def verdicts(done, path):
    lines = [each for each in done.stderr.splitlines() if each.startswith(f"tfcompat: {path}:")]
    return dict(each[len(f"tfcompat: {path}:") :].split(": ", 1) for each in lines)


@per_record.needs_the_engine
def test_explain_names_each_pipelines_line(command, script, tmp_path):
    path = script(PROGRAM)
    done = command("run", "--explain", path, cwd=tmp_path)
    assert output(done) == PRINTED
    assert verdicts(done, path) == {
        "5": "sped up",
        "7": "not sped up: tf.py_function runs eagerly; tf.py_func would be sped up",
        "8": "sped up",
        "9": "not sped up: batches of 4 gain nothing. Those of 8 or more would",
    }
    assert "sped up" not in command("run", path, cwd=tmp_path).stderr


def test_the_switch(command, script, tmp_path):
    path = script(PROGRAM)
    done = command("run", "--explain", path, cwd=tmp_path, env={"TFCOMPAT_VECTORIZE": "0"})
    assert output(done) == PRINTED
    said = verdicts(done, path)
    assert {said[line] for line in "578"} == {"not sped up: TFCOMPAT_VECTORIZE is 0"}
    done = command("run", path, cwd=tmp_path, env={"TFCOMPAT_VECTORIZE": "off"})
    assert done.returncode == 2
    assert "TFCOMPAT_VECTORIZE must be 0 or 1, not 'off'" in done.stderr


def test_a_legacy_program_does_not_wait_for_keras_3(script, tmp_path):
    path = script("""
        import sys
        import tensorflow as tf

        print("keras.src.optimizers" in sys.modules)
    """)
    assert output(python("-m", "tfcompat", "run", path, cwd=tmp_path)).endswith("False\n")


def batches(drop_remainder=False):
    path = "rows.tfr" if os.path.exists("rows.tfr") else records.write("rows.tfr", range(30))
    parsed = tf.data.TFRecordDataset(path).map(records.parse)
    return parsed.batch(4, drop_remainder).map(lambda batch: batch[0]).repeat(2)


@per_record.needs_the_engine
@pytest.mark.parametrize("kind", ["one shot", "initializable", "from structure"])
@pytest.mark.parametrize("saves_with_it", [False, True])
def test_a_saved_iterator_restores_whatever_the_switch_says(kind, saves_with_it):
    def first_numbers(is_on, restores):
        with engine(is_on), tfcompat.graph(), tf.Session() as sess:
            dataset = batches()
            if kind == "from structure":
                iterator = tf.data.Iterator.from_structure(tf.int64, [])
            else:
                iterator = getattr(dataset, f"make_{kind.replace(' ', '_')}_iterator")()
            saver = tf.train.Saver([tf.data.experimental.make_saveable_from_iterator(iterator)])
            if kind != "one shot":
                sess.run(
                    iterator.make_initializer(dataset) if "from" in kind else iterator.initializer
                )
            if restores:
                saver.restore(sess, "./position")
            first = iterator.get_next()
            got = [sess.run(first) for _ in range(2)]
            saver.save(sess, "./position")
            return got

    assert first_numbers(saves_with_it, False) == [0, 4]
    assert first_numbers(not saves_with_it, True) == [8, 12]


@per_record.needs_the_engine
@pytest.mark.parametrize("saves_with_it", [False, True])
def test_an_eager_iterator_in_a_checkpoint(saves_with_it):
    with engine(saves_with_it):
        iterator = iter(batches())
        checkpoint = tf.train.Checkpoint(position=iterator)
        assert [int(next(iterator)) for _ in range(2)] == [0, 4]
        path = checkpoint.save("./position")
    with engine(not saves_with_it):
        iterator = iter(batches())
        tf.train.Checkpoint(position=iterator).restore(path)
        assert int(next(iterator)) == 8
    with engine():
        peeked = iter(batches())
        next(peeked)
        tf.train.Checkpoint(position=peeked).restore(path)
        assert int(next(peeked)) == 8


@per_record.needs_the_engine
@pytest.mark.parametrize("drop_remainder", [False, True])
def test_shapes_and_length(drop_remainder):
    facts = []
    for is_on in (False, True):
        with engine(is_on) as said:
            fuse = tf.data.experimental.map_and_batch(
                lambda n: {"pair": (n, tf.fill([3], n))}, 4, drop_remainder=drop_remainder
            )
            dataset = tf.data.Dataset.range(10).apply(fuse).repeat(2)
            length = int(tf.data.experimental.cardinality(dataset))
            facts.append((repr(dataset), length, len(list(dataset))))
    assert said[0] == "sped up"
    assert facts[0] == facts[1]


@per_record.needs_the_engine
def test_a_chain_of_maps_with_sparse_tensors_between_them():
    path = per_record.write("rows.tfr", per_record.examples(50, bad=20))

    def build():
        rows = tf.data.TFRecordDataset(path).map(
            lambda r: tf.parse_single_example(r, per_record.FEATURES)
        )
        pairs = rows.map(lambda row: (row["ids"], row["x"]), 2)
        sizes = pairs.map(lambda ids, x: (ids, x * tf.to_float(tf.size(ids.values))))
        return sizes.batch(16).make_one_shot_iterator().get_next

    got, want, said = per_record.both_ways(build)
    assert said == ["sped up"]
    per_record.assert_same(got, want)


@per_record.needs_the_engine
@pytest.mark.parametrize("ignores", [False, True])
@pytest.mark.parametrize("size, verdict", [(4, "partly sped up"), (16, "sped up")])
def test_reading_on_after_an_error_before_the_map(ignores, size, verdict):
    records.write("rows.tfr", range(60), bad=21)

    def build():
        numbers = tf.data.TFRecordDataset("rows.tfr").map(records.parse).skip(1)
        dataset = numbers.map(tf.square).batch(size)
        dataset = dataset.apply(tf.data.experimental.ignore_errors()) if ignores else dataset
        return dataset.make_one_shot_iterator().get_next

    got, want, (said,) = per_record.both_ways(build)
    assert said.startswith(verdict)
    per_record.assert_same(got, want)


@per_record.needs_the_engine
@pytest.mark.parametrize("eagerly", [False, True])
@pytest.mark.parametrize("buckets", [0, 2])
def test_a_lookup_beside_an_op_that_needs_checking(eagerly, buckets):
    def build():
        table = tf.contrib.lookup.index_table_from_tensor(["w0", "w1"], buckets)
        lines = tf.data.Dataset.from_tensor_slices([f"{n},w{n % 3}" for n in range(40)])
        cells = lines.map(lambda line: tuple(tf.decode_csv(line, [[0], [""]])))
        iterator = cells.map(lambda n, w: table.lookup(w)).batch(16).make_initializable_iterator()
        if not eagerly:
            tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, iterator.initializer)
        return iterator.get_next

    got, want, said = per_record.both_ways(build, eagerly)
    assert said == ["sped up"] and len(got) == 3
    per_record.assert_same(got, want)


@pytest.mark.parametrize("eagerly", [False, True])
def test_a_map_sees_what_was_just_put_in_a_table(eagerly):
    with contextlib.nullcontext() if eagerly else tfcompat.graph():
        run = (lambda value: value) if eagerly else tf.Session().run
        table = tf.contrib.lookup.MutableHashTable(tf.int64, tf.int64, -1)
        key = tf.constant(0, tf.int64)
        dataset = tf.data.Dataset.from_tensors(key).repeat().map(table.lookup).batch(16)
        options = tf.data.Options()
        # Older releases fuse the two themselves, and then read ahead.
        options.experimental_optimization.map_and_batch_fusion = False
        iterator = dataset.with_options(options).make_initializable_iterator()
        run(iterator.initializer)
        for value in range(6):
            run(table.insert(key, tf.constant(value, tf.int64)))
            assert set(np.array(run(iterator.get_next()))) == {value}


@per_record.needs_the_engine
@pytest.mark.parametrize("kind", ["eager", "one_shot", "initializable"])
def test_the_programs_own_dataset_runs_if_ours_cannot_start(kind, monkeypatch):
    from tfcompat.inputs.data.planner import batches

    rewrite = batches.mapped

    def with_a_bad_stage(*arguments):
        def without_a_kernel(numbers):
            with tf.get_default_graph()._kernel_label_map({"Neg": "missing"}):
                return -numbers

        return rewrite(rewrite(*arguments), without_a_kernel)

    monkeypatch.setattr(batches, "mapped", with_a_bad_stage)
    with engine() as said, contextlib.nullcontext() if kind == "eager" else tfcompat.graph():
        dataset = tf.data.Dataset.range(8).map(tf.square).batch(4).map(tf.reduce_sum)
        iterator = getattr(dataset, f"make_{kind.replace('eager', 'one_shot')}_iterator")()
        total = iterator.get_next()
        if kind == "initializable":
            tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, iterator.initializer)
        with tf.train.MonitoredSession() as sess:
            assert [sess.run(total) for _ in range(2)] == [14, 126]
    assert said[-1].startswith("not sped up: starting it failed")


@per_record.needs_the_engine
@pytest.mark.parametrize("dtype", [tf.uint8, tf.int8, tf.uint16, tf.int16])
def test_a_narrowing_cast_does_not_depend_on_the_size_of_the_batch(dtype):
    def build():
        values = tf.data.Dataset.from_tensor_slices(np.float32([-1, 300, 70000, -40000] * 64))
        cast = values.map(lambda value: tf.raw_ops.Cast(x=value, DstT=dtype))
        return cast.batch(256).make_one_shot_iterator().get_next

    got, want, said = per_record.both_ways(build)
    assert said == ["sped up"]
    per_record.assert_same(got, want)


@pytest.mark.parametrize("eagerly", [False, True])
def test_no_two_fetches_share_an_array(eagerly):
    with contextlib.nullcontext() if eagerly else tfcompat.graph():
        n = records.number(records.write("rows.tfr", range(300)))
        first, second = tf.train.batch([n, n], 16, capacity=100)
        fetches = [first, second] + ([] if eagerly else [tf.identity(first), tf.identity(first)])
        with tf.train.MonitoredSession() as sess:
            for _ in range(5):
                for a, b in itertools.combinations(sess.run(fetches), 2):
                    assert not np.shares_memory(a, b) and a.flags.writeable
