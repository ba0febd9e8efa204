"""Input features that have no 1.13.1 reference, because they go beyond it or need a package."""

import types

import lmdb
import pytest
import tensorflow as tf

import tfcompat
from tests.support.records import drain, write
from tfcompat import versions

Dataset = tf.data.Dataset


def run_out(tensor):
    got = []
    with tf.train.MonitoredSession() as sess:
        while True:
            got.append(sess.run(tensor))
    return got


def sparse_ramp(n):
    return tf.SparseTensor(tf.range(n)[:, None], tf.to_float(tf.range(n)), [n])


def test_one_scalar_pads_every_component_that_can_hold_it():
    rows = Dataset.range(1, 3).map(
        lambda n: {"x": sparse_ramp(n), "n": tf.range(n), "s": tf.fill([n], "a")}
    )
    batch = next(iter(rows.padded_batch(2, dict.fromkeys("xns", [None]), padding_values=-1)))
    assert {key: each.numpy().tolist() for key, each in batch.items()} == {
        "x": [[0, -1], [0, 1]],
        "n": [[0, -1], [0, 1]],
        "s": [[b"a", b""], [b"a", b"a"]],
    }


def test_a_sparse_component_alone_and_with_a_value_of_its_own():
    alone = Dataset.range(1, 3).map(sparse_ramp).padded_batch(2, [3], 9.0)
    assert next(iter(alone)).numpy().tolist() == [[0, 9, 9], [0, 1, 9]]
    pairs = Dataset.range(1, 3).map(lambda n: (sparse_ramp(n), n)).padded_batch(2, ([None], []))
    assert next(iter(pairs))[0].numpy().tolist() == [[0, 0], [0, 1]]


def test_a_fraction_does_not_pad_integers():
    with pytest.raises(TypeError):
        Dataset.range(2).map(lambda n: (n, n)).padded_batch(2, ([], []), 0.5)


def test_a_generator_that_rebinds_its_batch_yields_again_in_a_graph():
    def samples():
        n = tf.train.range_input_producer(9, shuffle=False).dequeue()
        x, y = n, -n
        while True:
            x, y = tf.train.batch([x, y], 2)
            x.set_shape([2])
            yield x, y

    with tfcompat.graph():
        stream = samples()
        next(stream)
        with tf.train.MonitoredSession() as sess:
            assert [sess.run(next(stream))[1].tolist() for _ in range(2)] == [[0, -1], [-2, -3]]
    with tfcompat.graph():
        n = tf.constant(1)
        for _ in range(2):
            n = tf.train.batch([n], 3)
        assert n.shape == [3, 3]


def test_keeping_nothing_ends_with_the_data():
    n = tf.train.range_input_producer(3, 1).dequeue()
    assert drain(lambda: tf.train.maybe_batch([n], False, 2)) == []
    with tfcompat.graph():
        n = tf.train.range_input_producer(3, 1).dequeue()
        assert run_out(tf.train.maybe_shuffle_batch([n], 2, 9, 3, tf.constant(False))) == []


@pytest.mark.skipif(versions.loaded_release() < (2, 0), reason="these bugs are TensorFlow 1's own")
def test_flushed_records_can_be_read_and_garbage_is_an_error():
    with tf.python_io.TFRecordWriter("open.tfr") as writer:
        writer.write(b"\xff\xff\xff")
        writer.flush()
        (record,) = tf.python_io.tf_record_iterator("open.tfr")
    with tfcompat.graph(), pytest.raises(tf.errors.InvalidArgumentError, match="Could not parse"):
        run_out(tf.parse_single_example(record, {"n": tf.FixedLenFeature([], tf.int64, 0)}))


def test_no_reshuffle_holds_directly_before_repeat():
    order = [
        int(n) for n in Dataset.range(30).shuffle(30, reshuffle_each_iteration=False).repeat(2)
    ]
    assert order[:30] == order[30:] != list(range(30))


@pytest.mark.skipif(versions.loaded_release() < (1, 15), reason="tf.data had no AutoGraph yet")
def test_python_branches_in_a_function_are_not_refused():
    def magnitude(n):
        if n < 0:
            n = -n
        return n

    fused = Dataset.range(-1, 2).apply(tf.contrib.data.map_and_batch(magnitude, 3))
    assert [int(n) for n in Dataset.range(-1, 2).map(magnitude)] == [1, 0, 1]
    assert next(iter(fused)).numpy().tolist() == [1, 0, 1]


def test_an_eager_iterator_can_be_checkpointed():
    iterator = Dataset.range(5).make_one_shot_iterator()
    checkpoint = tf.train.Checkpoint(iterator=iterator)
    iterator.get_next()
    path = checkpoint.save("./position")
    iterator.get_next()
    checkpoint.restore(path)
    assert drain(iterator.get_next) == [1, 2, 3, 4]


def test_a_record_file_can_be_named_by_a_path_object(tmp_path):
    assert len(list(tf.python_io.tf_record_iterator(tmp_path / write("a", range(3))))) == 3


def test_the_input_pipeline_hook_resumes_where_training_stopped():
    config = types.SimpleNamespace(
        num_worker_replicas=1, save_checkpoints_secs=None, save_checkpoints_steps=2
    )
    estimator = types.SimpleNamespace(model_dir="run", config=config)

    def train():
        with tfcompat.graph():
            element = Dataset.range(9).make_one_shot_iterator().get_next()
            step = tf.assign_add(tf.train.get_or_create_global_step(), 1)
            hooks = [tf.contrib.data.CheckpointInputPipelineHook(estimator)]
            with tf.train.MonitoredTrainingSession(checkpoint_dir="run", hooks=hooks) as sess:
                return [sess.run([element, step])[0] for _ in range(3)]

    assert [train(), train()] == [[0, 1, 2], [3, 4, 5]]
    assert tf.train.latest_checkpoint("run") == "run/model.ckpt-6"


@pytest.fixture
def databases():
    for name, keys in [("one", b"ab"), ("two", b"c")]:
        with lmdb.open(name) as database, database.begin(write=True) as transaction:
            for key in keys:
                transaction.put(bytes([key]), bytes([key, 0]))
    return ["one", "two"]


def test_lmdb_reader(databases):
    def read():
        return tf.LMDBReader().read(tf.train.string_input_producer(databases, 1, shuffle=False))

    with tfcompat.graph():
        assert run_out(read()) == [(b"a", b"a\0"), (b"b", b"b\0"), (b"c", b"c\0")]
    key = read().key
    assert drain(lambda: tf.train.batch([key], 3)) == [[b"a", b"b", b"c"]]


def test_lmdb_dataset(databases):
    with tfcompat.graph():
        pairs = tf.contrib.data.LMDBDataset(databases).make_one_shot_iterator().get_next()
        assert run_out(pairs) == [(b"a", b"a\0"), (b"b", b"b\0"), (b"c", b"c\0")]
