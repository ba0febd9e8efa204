"""Every row of the tables, and every name of 1.13.1."""

import inspect

import pytest
import tensorflow as tf

import tfcompat
from tfcompat import versions
from tfcompat.names import api, eager, legacy
from tfcompat.namespace.backend import IS_TF1

ROWS = sorted({*legacy.MOVED, *legacy.ALIASES, *legacy.ADAPTED, *legacy.SIGNATURES, *eager.ADAPTED})
# Models come from other packages. The statistics ops are gone from TensorFlow.
# The flags module has whatever the installed absl-py has.
MAY_BE_UNSUPPORTED = (
    "contrib", "estimator", "keras", "layers", "nn.rnn_cell",
    "data.experimental.Stats", "data.experimental.latency_stats", "flags", "app.flags",
)  # fmt: skip


def lookup(path):
    found = tf
    for name in filter(None, path.split(".")):
        found = getattr(found, name)
    return found


def is_unsupported(found):
    return getattr(found, "__dict__", {}).get("__tfcompat_unsupported__") is True


def paths_in(module):
    return [f"{module}.{name}".lstrip(".") for name in api.members(module)]


def test_each_row_is_a_name_of_1_13_and_resolves():
    unlisted = ("__version__", "compat.v1", "contrib.data.python", "contrib.lookup.lookup_ops")
    assert [path for path in ROWS if not api.kind(path) and not path.startswith(unlisted)] == []
    assert [path for path in ROWS if is_unsupported(lookup(path))] == []


def test_each_mirror_follows_the_view():
    for module, public in legacy.MIRRORS.items():
        changed = [path.rpartition(".")[2] for path in ROWS if path.rpartition(".")[0] == public]
        shared = [name for name in changed if name in dir(lookup(module))]
        assert shared, module
        assert all(
            getattr(lookup(module), name) is getattr(lookup(public), name) for name in shared
        )


def test_every_name_outside_the_models_is_supported():
    modules = [each for each in api.modules() if not each.startswith(MAY_BE_UNSUPPORTED)]
    paths = [
        path
        for module in modules
        for path in paths_in(module)
        if not path.startswith(MAY_BE_UNSUPPORTED)
    ]
    paths += paths_in("contrib.data") + paths_in("contrib.lookup")
    assert len(paths) > 1500
    assert [path for path in paths if is_unsupported(lookup(path))] == []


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


@pytest.mark.skipif(IS_TF1, reason="TensorFlow 1 has all of tf.contrib")
def test_an_unsupported_name_can_be_imported_and_subclassed_but_not_used():
    from tensorflow.contrib.gan import GANModel, gan_loss
    from tensorflow.contrib.learn import ModeKeys

    class Mine(GANModel):
        def method(self): ...

    assert all(map(is_unsupported, (GANModel, gan_loss, tf.contrib.gan)))
    for use, name in [
        (Mine, "gan.GANModel"),
        (gan_loss, "gan.gan_loss"),
        (lambda: ModeKeys.TRAIN, "learn.ModeKeys"),
    ]:
        with pytest.raises(NotImplementedError, match=f"tf.contrib.{name} is not supported"):
            use()
    with pytest.raises(NotImplementedError, match="tf-slim"):
        str(tf.contrib.layers.OPTIMIZER_SUMMARIES)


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
