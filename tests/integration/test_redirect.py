"""Who gets the legacy view, by which kinds of import, and in which mode."""

import abc
import importlib
import operator
import pickle

import pytest
import tensorflow as tf

import tfcompat.v1
from tests.support.programs import output, python


def test_importing_tfcompat_changes_nothing(tmp_path):
    source = """
import builtins, sys
before = builtins.__import__, list(sys.meta_path)
import tfcompat
assert before == (builtins.__import__, sys.meta_path)
tfcompat.install()
assert not {"tensorflow", "numpy"} & set(sys.modules)
"""
    output(python("-c", source, cwd=tmp_path))


def test_without_tensorflow_the_error_gives_the_command(tmp_path):
    root = tfcompat.__path__[0] + "/.."
    done = python("-S", "-c", "import tfcompat.v1", cwd=tmp_path, env={"PYTHONPATH": root})
    assert "pip install tensorflow" in done.stderr.splitlines()[-1]


def test_every_form_of_import_gives_the_view():
    import tensorflow.compat.v1 as compat
    import tensorflow.contrib.data as data
    import tensorflow.train
    import tfcompat.v1.contrib.lookup as lookup
    from tensorflow import gfile
    from tensorflow.contrib.data.python.ops import batching
    from tensorflow.python.lib.io.tf_record import tf_record_iterator
    from tensorflow.python.platform import gfile as private_gfile
    from tensorflow.train import batch
    from tfcompat.v1.train import Example

    assert tf is tensorflow is compat is tfcompat.v1 is importlib.import_module("tensorflow")
    assert tf is __import__("tensorflow") and tf.__version__ == tf.VERSION == "1.13.1"
    assert importlib.import_module(".data", "tensorflow.contrib") is data is tf.contrib.data
    assert (batch, Example, lookup) == (tf.train.batch, tf.train.Example, tf.contrib.lookup)
    assert batching.map_and_batch is tf.data.experimental.map_and_batch
    assert private_gfile.Glob is gfile.Glob and tf_record_iterator is tf.io.tf_record_iterator


def test_unchanged_private_modules_are_tensorflows_own():
    import sys

    import tensorflow.core.framework.graph_pb2 as graph_pb2
    import tensorflow.python.ops.clip_ops as clip_ops
    from tensorflow.python.client import device_lib, timeline
    from tensorflow.python.framework.ops import Graph
    from tensorflow.python.tools import inspect_checkpoint

    for module in (graph_pb2, clip_ops, device_lib, timeline, inspect_checkpoint):
        assert module is sys.modules[module.__name__] and module.__spec__.name == module.__name__
    assert Graph is tf.Graph and graph_pb2.GraphDef is tf.GraphDef


def test_a_star_import_brings_the_names_of_1_13():
    names = {}
    exec("from tensorflow.train import *", names)
    assert names["shuffle_batch"] is tf.train.shuffle_batch and "CheckpointOptions" not in names


@pytest.mark.parametrize(
    "statement",
    [
        "import tensorflow.absent",
        "from tensorflow import concat_v2",
        "import tensorflow.contrib.absent",
        "import tfcompat.v1.absent",
        "import tensorflow.python.ops.absent",
        "import tensorflow.float32",
    ],
)
def test_what_never_existed_is_an_import_error(statement):
    with pytest.raises(ImportError):
        exec(statement, {"__name__": "legacy"})


def test_facades_can_be_pickled():
    for each in (
        tf.matmul,
        tf.train.batch,
        tf.Session,
        tf.train.Int64List,
        tf.data.Dataset,
        tf.contrib.data,
    ):
        assert pickle.loads(pickle.dumps(each)) is each
    assert (
        pickle.loads(b"ctensorflow.contrib.lookup\nHasherSpec\n.") is tf.contrib.lookup.HasherSpec
    )


@pytest.mark.parametrize("protocol", [2, 3, 4])
def test_pickles_have_the_names_of_1_13(protocol):
    ours = [tf.train.batch, tf.data.TFRecordDataset, tf.train.Int64List, tf.test.TestCase, tf.nn]
    ours += [tf.nn.sigmoid, tf.nn.relu6, tf.reduce_mean, tf.image.decode_jpeg]
    ours += [tf.contrib.data.sliding_window_batch, tf.contrib.rnn.NASCell]
    ours += [tf.contrib.seq2seq.BasicDecoderOutput(1, 2)]
    stored = pickle.dumps(ours, protocol)
    assert b"tfcompat" not in stored and pickle.loads(stored) == ours


@pytest.mark.parametrize(
    "stored, name",
    [
        ("matmul", "matmul"),
        ("batch_", "train.batch"),
        ("unique", "data.experimental.unique"),
        ("TFRecordDatasetV1", "data.TFRecordDataset"),
        ("constant_v1", "constant"),
        ("TensorFlowTestCase", "test.TestCase"),
        ("get_matching_files_v2", "io.gfile.glob"),
    ],
)
def test_pickles_of_the_first_release_open(stored, name):
    data = f"ctfcompat.facades.wrapping\nfacade_{stored}\n.".encode()
    assert pickle.loads(data) is operator.attrgetter(name)(tf)


def test_a_module_in_a_pickle_of_the_first_release_opens():
    assert pickle.loads(b"ctfcompat.namespace.overlay\n_import\n(Vtfcompat.v1.nn\ntR.") is tf.nn


@pytest.mark.parametrize("base", ["Session", "gfile.GFile", "data.Dataset", "test.TestCase"])
def test_an_adapted_class_mixes_with_an_abstract_one(base):
    base = operator.attrgetter(base)(tf)

    class Mine(base, abc.ABC): ...

    assert issubclass(Mine, base) and not issubclass(base, Mine)


def test_a_program_may_replace_a_name(monkeypatch):
    monkeypatch.setattr("tensorflow.gfile.Exists", lambda path: "mine")
    assert tf.gfile.Exists("a") == "mine"


def test_libraries_are_legacy_unless_listed(script, command, tmp_path):
    probe = "import tensorflow as tf\nis_legacy = tf.__name__ == 'tfcompat.v1'\n"
    for name in ("old", "listed", "tensorflow_hub", "keras", "datasets"):
        script(probe, f"site/{name}/__init__.py")
    script("", "site/keras/backend/theano_backend.py")
    source = """
        import sys
        sys.modules.pop("keras", None)
        sys.path.insert(0, "site")
        import old, keras, datasets, listed, tensorflow_hub
        print([each.is_legacy for each in (old, keras, datasets, listed, tensorflow_hub)])
    """
    done = command("run", script(source), cwd=tmp_path, env={"TFCOMPAT_MODERN": "other,listed"})
    assert output(done) == "[True, True, True, False, False]\n"


@pytest.mark.parametrize("method, flags", [("spawn", []), ("forkserver", ["--eager"])])
def test_workers_get_the_view_and_the_mode(method, flags, script, command, tmp_path):
    source = f"""
        import multiprocessing
        import tensorflow as tf
        FEATURE = tf.FixedLenFeature([], tf.int64)

        def describe(feature):
            return tf.__version__, tf.executing_eagerly(), feature == FEATURE

        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                print(*pool.apply_async(describe, [FEATURE]).get(120))
    """
    assert (
        output(command("run", *flags, script(source), cwd=tmp_path))
        == f"1.13.1 {bool(flags)} True\n"
    )


def test_tfds_has_its_text_module_back(script, command, tmp_path):
    script("from .core import deprecated, features", "tensorflow_datasets/__init__.py")
    for name in ("core/__init__.py", "core/features/__init__.py", "core/deprecated/__init__.py"):
        script("", f"tensorflow_datasets/{name}")
    script("class Tokenizer: pass", "tensorflow_datasets/core/deprecated/text.py")
    source = """
        import tensorflow_datasets as tfds
        from tensorflow_datasets.core.features.text import Tokenizer
        print(tfds.features.text.Tokenizer is Tokenizer)
    """
    assert output(command("run", script(source), cwd=tmp_path)) == "True\n"
