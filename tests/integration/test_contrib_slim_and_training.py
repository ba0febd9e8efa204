"""What 1.13.1 cannot show of contrib's slim, training, opt and learn: refusals and its own bugs."""

import base64
import gzip
import pickletools
import struct
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import output, python
from tfcompat.backend import features
from tfcompat.errors import GraphNeededError, UnsupportedError

pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has its own contrib")

# VocabularyProcessor(3).fit(["a fine film"]), as 1.13.1 saved it.
OLD_VOCABULARY = base64.b64decode(
    "gANjdGVuc29yZmxvdy5jb250cmliLmxlYXJuLnB5dGhvbi5sZWFybi5wcmVwcm9jZXNzaW5nLnRleHQKVm9jYWJ1bGFy"
    "eVByb2Nlc3NvcgpxACmBcQF9cQIoWBMAAABtYXhfZG9jdW1lbnRfbGVuZ3RocQNLA1gNAAAAbWluX2ZyZXF1ZW5jeXEE"
    "SwBYCwAAAHZvY2FidWxhcnlfcQVjdGVuc29yZmxvdy5jb250cmliLmxlYXJuLnB5dGhvbi5sZWFybi5wcmVwcm9jZXNz"
    "aW5nLmNhdGVnb3JpY2FsX3ZvY2FidWxhcnkKQ2F0ZWdvcmljYWxWb2NhYnVsYXJ5CnEGKYFxB31xCChYDgAAAF91bmtu"
    "b3duX3Rva2VucQlYBQAAADxVTks+cQpYCAAAAF9tYXBwaW5ncQt9cQwoaApLAFgBAAAAYXENSwFYBAAAAGZpbmVxDksC"
    "WAQAAABmaWxtcQ9LA3VYEAAAAF9zdXBwb3J0X3JldmVyc2VxEIhYEAAAAF9yZXZlcnNlX21hcHBpbmdxEV1xEihoCmgN"
    "aA5oD2VYBQAAAF9mcmVxcRNjY29sbGVjdGlvbnMKZGVmYXVsdGRpY3QKcRRjYnVpbHRpbnMKaW50CnEVhXEWUnEXKGgN"
    "SwFoDksBaA9LAXVYBwAAAF9mcmVlemVxGIh1YlgKAAAAX3Rva2VuaXplcnEZY3RlbnNvcmZsb3cuY29udHJpYi5sZWFy"
    "bi5weXRob24ubGVhcm4ucHJlcHJvY2Vzc2luZy50ZXh0CnRva2VuaXplcgpxGnViLg=="
)


def pickled_names(path):
    codes = pickletools.genops(Path(path).read_bytes())
    return {argument for code, argument, _ in codes if code.name == "GLOBAL"}


def test_vocabularies_pass_both_ways_without_the_import_hook(script, tmp_path):
    Path("old").write_bytes(OLD_VOCABULARY)
    program = script("""
        import numpy as np
        import tfcompat.v1 as tf

        processor = tf.contrib.learn.preprocessing.VocabularyProcessor
        print(next(processor.restore("old").transform(["film noir a"])).tolist())
        numpy_words = processor(np.int64(2))
        numpy_words.vocabulary_.add(np.str_("word"))
        numpy_words.save("new")
    """)
    assert output(python(program, cwd=tmp_path)) == "[3, 0, 1]\n"
    assert pickled_names("new") - pickled_names("old") == {"builtins str"}


def test_a_pandas_frame_gives_its_rows():
    frame = pytest.importorskip("pandas").DataFrame({"x": ["a", "b"], "y": ["c", "c"]})
    rows = tf.contrib.learn.preprocessing.CategoricalProcessor().fit_transform(frame)
    assert np.array(list(rows)).tolist() == [[1, 1], [2, 1]]


@pytest.mark.parametrize(
    "text", ["\ufeff2,1\r\n1.5,0\r\n3,1", "2,1\r1.5,0\r3,1\r", "2,1\n\n1.5,0\n3,1\n \n"]
)
def test_a_table_is_read_however_it_was_saved(text):
    Path("table.csv").write_bytes(text.encode("utf-8"))
    table = tf.contrib.learn.datasets.load_iris("table.csv")
    assert (table.data.tolist(), table.target.tolist()) == ([[1.5], [3]], [0, 1])


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "must start with its numbers"),
        ("width,kind\n1.5,0\n", "must start with its numbers.*width"),
        ("2,1\n1.5,0\n\nn/a,1\n", "line 4.*n/a"),
        ("2,1\n1.5,0\n3,4,1\n", "line 3: expected 2 columns"),
        ("1,1\n1.5,0\n3,1\n", r"declares \(1, 1\)"),
    ],
)
def test_a_bad_table_names_the_place(text, cause):
    Path("table.csv").write_text(text)
    with pytest.raises(ValueError, match=f"table.csv.*{cause}"):
        tf.contrib.learn.datasets.load_iris("table.csv")


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"<html>", "not a whole gzip file"),
        (gzip.compress(bytes(99))[:-9], "not a whole gzip file"),
        (gzip.compress(struct.pack(">2IB", 2049, 2, 7)), "too short"),
    ],
    ids=["web page", "cut off", "too few labels"],
)
def test_a_damaged_mnist_file_is_named(content, cause):
    Path("labels.gz").write_bytes(content)
    with open("labels.gz", "rb") as file:
        with pytest.raises((EOFError, OSError, ValueError), match=f"labels.gz is {cause}"):
            tf.contrib.learn.datasets.mnist.extract_labels(file)


def test_a_failed_download_leaves_no_file(tmp_path):
    with pytest.raises(OSError):
        tf.contrib.learn.datasets.base.maybe_download("f", "data", (tmp_path / "absent").as_uri())
    assert not Path("data/f").exists()


@pytest.mark.parametrize(
    "use, remedy",
    [
        (lambda: tf.contrib.learn.datasets.load_iris(), "data_path"),
        (lambda: tf.contrib.learn.datasets.load_dataset("boston"), "data_path"),
        (lambda: tf.contrib.learn.datasets.load_dataset("dbpedia", "small", True), "Leave out"),
    ],
)
def test_refusal_names_the_remedy(use, remedy):
    with pytest.raises(UnsupportedError, match=remedy):
        use()


def test_buckets_need_a_graph():
    with pytest.raises(GraphNeededError, match="tfcompat.graph"):
        tf.contrib.training.bucket_by_sequence_length(1, [tf.constant([1])], 2, [3])


def test_a_state_saver_stops_after_its_input_has_ended():
    with tfcompat.graph(), tf.Graph().as_default():
        steps = tf.data.Dataset.from_tensors([1, 2, 3]).make_one_shot_iterator().get_next()
        batch = tf.contrib.training.batch_sequences_with_states(
            "key", {"x": steps}, {}, None, {"count": 0}, 2, 1, num_threads=1
        )
        save = batch.save_state("count", batch.state("count") + 1)
        with tf.Session() as sess:
            coord = tf.train.Coordinator()
            threads = tf.train.start_queue_runners(sess, coord)
            seen = [sess.run([batch.sequences["x"], save])[0].tolist() for _ in range(2)]
            with pytest.raises(tf.errors.OutOfRangeError):
                sess.run(batch.key)
            coord.request_stop()
            coord.join(threads, stop_grace_period_secs=10)
    assert seen == [[[1, 2]], [[3, 0]]]


@pytest.mark.parametrize("name", ["NadamOptimizer", "AddSignOptimizer", "PowerSignOptimizer"])
def test_sparse_steps_agree_on_both_kinds_of_variable(name):
    with tfcompat.graph(), tf.Graph().as_default(), tf.Session() as sess:
        tables = [tf.Variable([[1.0], [2.0]], use_resource=kind) for kind in (False, True)]
        loss = sum(tf.nn.l2_loss(tf.gather(table, [1])) for table in tables)
        step = getattr(tf.contrib.opt, name)(0.1).minimize(loss)
        sess.run(tf.global_variables_initializer())
        for _ in range(3):
            sess.run(step)
        reference, resource = sess.run(tables)
    assert reference[1] < 2
    np.testing.assert_allclose(resource, reference, rtol=1e-6)


@pytest.mark.parametrize("helper", ["optimize_loss", "create_train_op"])
def test_a_training_op_gives_the_loss_from_before_its_update(helper):
    with tfcompat.graph(), tf.Session() as sess:
        loss = tf.nn.l2_loss(tf.Variable([3.0, -4.0]))
        descent = tf.train.GradientDescentOptimizer(0.5)
        if helper == "optimize_loss":
            step = tf.contrib.layers.optimize_loss(loss, None, None, descent)
        else:
            step = tf.contrib.training.create_train_op(loss, descent)
        sess.run(tf.global_variables_initializer())
        assert [step.eval() for _ in range(8)] == [12.5 / 4**n for n in range(8)]
