"""Every row of the tables, and every name of 1.13.1."""

import abc
import functools
import inspect
import runpy

import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import ROOT, output, python
from tfcompat import versions
from tfcompat.backend import features
from tfcompat.core.overlay import descend
from tfcompat.core.placeholders import is_unsupported
from tfcompat.names import api, eager, legacy
from tfcompat.views.legacy import TABLES

RELEASE = versions.loaded_release()
ROWS = sorted({*TABLES.rows(), *eager.ADAPTED})
# Boosted trees are gone from TensorFlow.
# The flags module has whatever the installed absl-py has.
MAY_BE_UNSUPPORTED = ("contrib", "estimator.BoostedTrees", "flags", "app.flags")
on_tf2 = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has all of this itself")


def lookup(path):
    module, _, name = path.rpartition(".")
    return getattr(descend(tf, module.split(".")) if module else tf, name)


def paths_in(module):
    return [f"{module}.{name}".lstrip(".") for name in api.public_members(module)]


def test_each_row_is_a_name_of_1_13_and_resolves():
    def is_listed(path):
        is_private = path.rpartition(".")[2].startswith(("_", "DESCRIPTOR"))
        # These had to be imported, so they were not in the namespace that the lists are made from.
        is_apart = path in ("compat.v1", "tools.graph_transforms.TransformGraph")
        return api.kind(path) or api.is_module(path) or is_private or is_apart

    assert [path for path in ROWS if not is_listed(path)] == []
    assert [path for path in ROWS if is_unsupported(lookup(path))] == []


def test_a_private_name_follows_the_public_one():
    assert lookup("python.training.input.batch") is tf.train.batch
    assert lookup("python.platform.gfile.GFile") is tf.gfile.GFile
    assert lookup("python.data.ops.dataset_ops.Dataset") is tf.data.Dataset
    assert lookup("python.platform.flags.FLAGS") is tf.flags.FLAGS
    assert lookup("contrib.data.python.ops.batching.unbatch") is tf.contrib.data.unbatch


def test_every_name_outside_contrib_is_supported():
    paths = [path for module in api.public_modules() for path in paths_in(module)]
    paths = [path for path in paths if not path.startswith(MAY_BE_UNSUPPORTED)]
    paths += paths_in("contrib.data") + paths_in("contrib.lookup")
    assert len(paths) > 2400
    assert [path for path in paths if is_unsupported(lookup(path))] == []


@pytest.mark.skipif(RELEASE < (2, 22), reason="the page describes the newest TensorFlow")
def test_the_coverage_page_is_current():
    tool = runpy.run_path(str(ROOT / "tools" / "write_coverage_page.py"))
    assert tool["PAGE"].read_text("utf-8") == tool["page"]()


@pytest.mark.skipif(RELEASE < (2, 16), reason="TensorFlow has Keras 2 and Estimator itself")
def test_a_missing_package_gives_its_install_command(script, tmp_path):
    program = script("""
        import sys
        sys.modules.update(dict.fromkeys(["tf_keras", "tf_slim", "tensorflow_estimator"]))
        import tfcompat.v1 as tf
        from tfcompat.v1.contrib.rnn import GRUCell, NASCell

        class Mine(GRUCell): ...

        for use in tf.layers.dense, Mine, NASCell, tf.contrib.slim.conv2d, tf.estimator.Estimator:
            try:
                use()
            except NotImplementedError as error:
                print(str(error).partition("Install it with: ")[2])
    """)
    keras = '"tf-keras=={}.{}.*"'.format(*RELEASE)
    assert output(python(program, cwd=tmp_path)).splitlines() == [
        f"python -m pip install --no-deps {package}"
        for package in (keras, keras, keras, "tf-slim", "tensorflow-estimator")
    ]


def test_the_companion_packages_are_loaded_on_first_use(script, tmp_path):
    program = script("""
        import sys
        import tensorflow as tf
        tf.contrib.data, tf.train.batch
        print([name in sys.modules for name in ("tf_keras", "tf_slim")])
    """)
    assert output(python("-m", "tfcompat", "run", program, cwd=tmp_path)).endswith(
        "[False, False]\n"
    )


@pytest.mark.parametrize("path", legacy.SIGNATURES)
def test_a_restored_signature_is_visible(path):
    from tensorflow.python.util import tf_inspect

    old = legacy.SIGNATURES[path].split()
    assert tf_inspect.getfullargspec(lookup(path)).args[: len(old)] == old


def test_dir_lists_the_names_of_1_13():
    assert {"Session", "contrib", "to_int32"} <= set(dir(tf)) and "function" not in dir(tf)


def test_names_that_shared_an_object_still_do():
    assert tf.FIFOQueue is tf.queue.FIFOQueue and tf.nn.top_k is tf.math.top_k
    assert tf.gfile.Open is tf.gfile.GFile and tf.parse_example is tf.io.parse_example


def test_every_variable_is_a_variable():
    assert isinstance(tf.Variable(1), tf.Variable) and not isinstance(tf.constant(1), tf.Variable)
    assert inspect.isclass(tf.Variable) and tf.Variable.SaveSliceInfo


@on_tf2
def test_an_unsupported_name_can_be_imported_and_subclassed_but_not_used():
    from tensorflow.contrib.gan import GANModel, gan_loss
    from tensorflow.contrib.gan.python.train import gan_train
    from tensorflow.contrib.timeseries.python.timeseries.feature_keys import State

    class Mine(GANModel, State, abc.ABC):
        def method(self): ...

    assert all(map(is_unsupported, (GANModel, gan_loss, tf.contrib.timeseries)))
    for use, name in [
        (Mine, "gan.GANModel"),
        (gan_loss, "gan.gan_loss"),
        (gan_train, "gan.gan_train"),
        (lambda: State.STATE_TUPLE, ".*State"),
    ]:
        with pytest.raises(NotImplementedError, match=f"tf.contrib.{name} is not supported"):
            use()


def magnitude(x):
    if x < 0:
        x = -x
    return x


@pytest.mark.skipif(versions.loaded_release() == (1, 13), reason="these are its own functions")
def test_autograph_takes_its_old_keywords():
    brief = tf.autograph.experimental.Verbosity.BRIEF
    converted = tf.autograph.to_graph(
        magnitude, experimental_verbose=brief, experimental_strip_decorators=()
    )
    assert "magnitude" in tf.autograph.to_code(magnitude, experimental_partial_types=None)
    with tfcompat.graph(), tf.Session() as sess:
        assert sess.run(converted(tf.constant(-2))) == 2


@pytest.mark.skipif(RELEASE != (1, 13), reason="later releases have lost names")
def test_1_13_keeps_every_documented_name():
    lost = []
    for module in api.public_modules():
        home = functools.reduce(getattr, filter(None, module.split(".")), tf)
        names = api.public_members(module)
        lost += [f"{module}.{name}" for name in names if is_unsupported(getattr(home, name))]
    assert lost == []
