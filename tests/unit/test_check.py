"""What `tfcompat check` finds in source. Here it does not matter whether the code runs."""

import textwrap
from pathlib import Path

import pytest

from tfcompat import versions
from tfcompat.backend import features
from tfcompat.check import installed, migration
from tfcompat.check.project import Project

on_tf2 = pytest.mark.skipif(features.RELEASE < (2, 0), reason="it has all of contrib")
IMPORT = "import tensorflow as tf\n"


def project(source, **others):
    for name, text in {"main": source, **others}.items():
        Path(f"{name}.py").write_text(textwrap.dedent(text), "utf-8")
    return Project(["."], is_strict=True)


def found(source, **others):
    return [problem.name for _, problem in project(source, **others).blockers]


def places(source):
    return [(place.line, place.column) for place, _ in project(source).blockers]


@on_tf2
@pytest.mark.parametrize(
    "source",
    [
        "import tensorflow\ntensorflow.contrib.gan.gan_model()",
        "import tensorflow.contrib.gan as g\ng.gan_model()",
        "import tensorflow.compat.v1 as one\none.contrib.gan.gan_model()",
        "import tfcompat.v1 as one\none.contrib.gan.gan_model()",
        "from tfcompat import v1\nv1.contrib.gan.gan_model()",
        "from tensorflow.contrib import gan\ngan.gan_model()",
        "from tensorflow.contrib.gan import gan_model as make\nmake()",
        "from tensorflow.contrib.gan import *\ngan_model()",
        IMPORT + "a = tf.contrib\nb, c = a.gan, 1\nd = e = b.gan_model\nd(), e",
        IMPORT + "for_another_file = tf.contrib.gan.gan_model",
        IMPORT + "def f():\n  return g.gan_model()\ng = tf.contrib.gan",
        IMPORT + "class A:\n  tf = 1\n  def f(self):\n    tf.contrib.gan.gan_model()",
        IMPORT + "getattr(tf.contrib, 'gan').gan_model()",
        IMPORT + "f'{tf.contrib.gan.gan_model()}'",
        IMPORT + "if hasattr(tf.contrib, 'gan'):\n  tf.contrib.gan.gan_model()",
        IMPORT + "try:\n  tf.contrib.gan.gan_model()\nexcept ImportError:\n  pass",
        IMPORT + "try:\n  for _ in []:\n    tf.contrib.gan.gan_model()\nexcept:\n  pass",
        IMPORT + "if tf.__version__ < '1':\n  raise SystemExit\ntf.contrib.gan.gan_model()",
        IMPORT + "if not hasattr(self, 'gan') and dir:\n  tf.contrib.gan.gan_model()",
        "import importlib\nimportlib.import_module('tensorflow.contrib.gan').gan_model()",
    ],
)
def test_each_way_to_an_unsupported_name(source):
    assert set(found(source)) == {"tf.contrib.gan.gan_model"}


@pytest.mark.parametrize(
    "source",
    [
        "from tensorflow.contrib.gan import gan_model",
        "from tensorflow.core.example import example_pb2\nexample_pb2.Example()",
        "from tensorflow.python.framework.ops import _default_graph_stack",
        "from tensorflow.examples.tutorials.mnist import input_data\ninput_data.read_data_sets",
        "import tensorflow as modern, tfcompat\nmodern.function(modern.Module)",
        IMPORT + "tf.contrib.resampler  # registers its ops",
        IMPORT + "tf.contrib.slim.arg_scope, tf.app.flags.FLAGS.is_parsed, tf.float32.max",
        IMPORT + "tf.compat.v1.train.Saver().save",
        IMPORT + "'tf.mul'  # tf.mul",
        IMPORT + "def f(tf):\n  tf.mul\n[tf.mul for tf in []]\ntf = 1\ntf.mul",
        IMPORT + "tf.mul = tf.multiply\ntf.mul(1, 2)",
        IMPORT + "try:\n  mul = tf.mul\nexcept AttributeError:\n  mul = tf.multiply\nmul()",
        IMPORT + "try:\n  mul = tf.multiply\nexcept:\n  mul = tf.mul",
        IMPORT + "try:\n  tf.contrib.gan.gan_model()\nexcept NotImplementedError:\n  pass",
        IMPORT + "mul = tf.mul if hasattr(tf, 'mul') else tf.multiply",
        IMPORT + "hasattr(tf, 'function') and tf.function(print)",
        IMPORT + "if 'concat_v2' in dir(tf):\n  def concat(x):\n    return tf.concat_v2(x)",
        IMPORT + "def f():\n  if tf.__version__ > '1':\n    return tf.stack\n  return tf.pack",
        "try:\n  import cPickle as pickle\nexcept ImportError:\n  import pickle",
        "try:\n  import pickle\nexcept ImportError:\n  import cPickle",
        "try:\n  import not_here\nexcept ImportError:\n  not_here = None\nelse:\n  xrange",
        "try:\n  unicode\nexcept NameError:\n  unicode = str\nunicode()",
        "import six\ntext = unicode if six.PY2 else str",
        "import sys\nif sys.version_info[0] < 3:\n  import Queue\nelse:\n  import queue",
        "from six.moves import xrange\nxrange(3)\nwith open('a') as file:\n  file.read()",
        "class D(dict):\n  def iteritems(self): ...\nD().iteritems()",
        "d = {}\nd.iteritems() if hasattr(d, 'iteritems') else d.items()",
        "import six, pandas\nsix.iteritems({}), pandas.Series().iteritems()",
        "import xml.etree.ElementTree as ET, os, PIL\nET.tostring(1), os.path.getsize('a')",
        "import numpy as np, collections\nnp.float, np.Inf, collections.Iterable",
        "import numpy as np\nnp.array([[1], [1, 2]], dtype=object), np.array([[1], [2]])",
        "import imp\nfrom distutils.version import LooseVersion",
        "import keras\nfrom keras.layers.core import Dense\nkeras.backend.get_session()",
        "from keras import backend as K\nK.tf.nn.relu, K.np.zeros",
        "open('main.py', 'rU')",
        "from . import sibling\nfrom .absent import thing",
    ],
)
def test_what_runs_is_not_flagged(source):
    assert found(source) == []


@pytest.mark.parametrize(
    "source, name, remedy",
    [
        (IMPORT + "tf.mul(1, 2)", "tf.mul", "tf.multiply"),
        (IMPORT + "tf.app.flags.DEFINE_multistring", "tf.app.flags.DEFINE_multistring", "spelling"),
        (IMPORT + "tf.nn.reul", "tf.nn.reul", "spelling"),
        (IMPORT + "@tf.function\ndef f(): ...", "tf.function", "tfcompat.v2"),
        ("import tfcompat\ntfcompat.install()\n" + IMPORT + "tf.Module", "tf.Module", "v2"),
        ("from tensorflow.models.rnn import a, b\na(b)", "tf.models", "tensorflow/models"),
        ("import tensorflow.python.ops.absent", "tf.python.ops.absent", "spelling"),
        ("import not_here.inner", "not_here", "pip"),
        ("import jieba", "jieba", "python -m pip install jieba"),
        ("import sys\nsys.path.append('..')\nimport not_here", "not_here", "pip"),
        ("from keras.layers import Merge", "keras.layers.Merge", "tf.keras"),
        (
            "from keras.legacy.layers import Highway as H\nH()",
            "keras.legacy.layers.Highway",
            "2.2.4",
        ),
        ("import google.colab", "google.colab", "Colab"),
        ("try:\n  import not_here\nexcept ImportError:\n  raise SystemExit", "not_here", "pip"),
        ("try:\n  import Queue\nexcept ImportError:\n  import not_here", "not_here", "pip"),
        ("import cPickle", "cPickle", "pickle"),
        ("import six\nif six.PY3:\n  xrange(1)", "builtins.xrange", "range"),
        ("from itertools import izip\nizip()", "itertools.izip", "zip"),
        ("{}.has_key(1)", ".has_key", "`in`"),
        ("import sys\nprint >>sys.stderr, 1", "The print statement", "print(...)"),
    ],
)
def test_a_blocker_has_its_remedy(source, name, remedy):
    ((_, problem),) = project(source).blockers
    assert problem.name == name and remedy in problem.remedy


@pytest.mark.parametrize(
    "source",
    [
        "len(map(int, '12'))",
        "pairs = zip('a', 'b')\npairs[0]",
        "[0] + filter(None, [1])",
        "range(2) + range(3)",
        "import random\norder = range(3)\nrandom.shuffle(order)",
        "order = range(3)\norder[0] = 1",
        "d = {1: 2}\nkeys = d.keys()\nkeys.sort()",
        "d = {1: 2}\nd.values()[0]",
        "iter([1]).next()",
        "half = 4 / 2\nrange(half + 1)",
        "'abc'[: 3 / 2]",
        "import numpy as np\nnp.zeros(4).reshape([-1, 4 / 2])",
        "import pickle\nwith open('main.py') as file:\n  pickle.load(file)",
        "import pickle\nwith open('out', 'w') as file:\n  pickle.dump(1, file)",
        "with open('main.py') as file:\n  [line.strip().decode() for line in file]",
        IMPORT + "with open('main.py') as file:\n  tf.train.BytesList(value=[file.read()])",
        IMPORT + "with open('main.py') as file:\n  tf.train.Example().ParseFromString(file.read())",
        "sorted([], cmp=max)",
        "def f():\n  yield 1\n  raise StopIteration\nlist(f())",
    ],
)
def test_a_habit_of_python_2_is_flagged_and_really_fails(source):
    assert [problem.kind for _, problem in project(source).blockers] == ["python2"]
    with pytest.raises((AttributeError, RuntimeError, TypeError)):
        exec(source, {})


@pytest.mark.parametrize(
    "source",
    [
        "sizes = map(int, '12')\nsizes = list(sizes)\nlen(sizes)",
        "def map(f, x):\n  return [x]\nlen(map(1, 2))",
        "len(range(3)), range(3)[1], len({}.keys()), range(int(4 / 2)), {0.5: 1}[1 / 2]",
        "import numpy as np\nnp.arange(2) + range(2)",
        "class A:\n  def values(self):\n    return {'a': 1}\nA().values()['a']",
        "class A:\n  def next(self):\n    return 1\nA().next()",
        "with open('main.py', 'rb') as file:\n  file.read().decode()",
        "class A:\n  def __next__(self):\n    raise StopIteration\nnext(A(), 1)",
    ],
)
def test_what_only_looks_like_such_a_habit_is_not_flagged(source):
    assert found(source) == []
    exec(source, {})


def test_all_of_python_2s_syntax_is_listed_with_what_lies_between():
    source = """\
        import tensorflow as tf
        print "é `not` 0777", tf.mul
        def f(a, (b, c)):
            try: exec "x" in {}
            except (IOError, OSError), error:
                raise ValueError, `a`
            return 0777 <> 10L, ur"a", lambda (x, y): 1e-05 + 00 + 1.05
    """
    assert places(source) == [
        (2, 1), (2, 23), (3, 10), (4, 10), (5, 30), (6, 9), (6, 27),
        (7, 12), (7, 17), (7, 22), (7, 25), (7, 39),
    ]  # fmt: skip
    assert found("if 1:\n        a = 1\n\tb = xrange") == ["tabs", "builtins.xrange"]


def test_what_only_the_compiler_refuses_is_found():
    ((place, problem),) = project("def f():\n  from os import *").blockers
    assert place.path == "main.py" and "import *" in problem.message


def test_other_files_of_the_project_count():
    assert found("import helper, keras\nkeras.any_name", helper="", keras="") == []
    assert found("from helper import *\nxrange", helper="from six.moves import xrange") == []
    assert found("from helper import *\nxrange, tf.mul", helper=IMPORT) == [
        "builtins.xrange",
        "tf.mul",
    ]
    assert found(IMPORT + "tf.pack([])", helper=IMPORT + "tf.pack = tf.stack") == []


def test_an_installed_library_is_judged_by_its_sources(script, monkeypatch, tmp_path):
    script("from .part import *", ".site/shrunk/__init__.py")
    script("kept = xrange", ".site/shrunk/part.py")
    script("def __getattr__(name): ...", ".site/shrunk/lazy.py")
    script("Name: shrunk\nVersion: 2.0", ".site/shrunk-2.0.dist-info/METADATA")
    monkeypatch.syspath_prepend(str(tmp_path / ".site"))
    source = "import shrunk.gone, shrunk.lazy\nshrunk.kept, shrunk.lazy.any, shrunk.part.lost"
    assert found(source) == ["shrunk.gone", "shrunk.part.lost"]


def test_a_module_listed_as_modern_is_tf2_code(monkeypatch):
    monkeypatch.setenv("TFCOMPAT_MODERN", "main")
    assert found(IMPORT + "tf.function") == []


@pytest.mark.skipif(features.RELEASE < (2, 16), reason="needs Keras 3 and tf-keras")
def test_a_missing_companion_is_reported_once_a_file(monkeypatch):
    has = installed.has
    monkeypatch.setattr(installed, "has", lambda name: name != "tf_keras" and has(name))
    ((place, problem),) = project(IMPORT + "tf.nn.relu\ntf.layers.dense()\ntf.keras.Model").blockers
    command = versions.companion_command("tf_keras", features.RELEASE)
    assert place.line == 3 and problem.remedy.endswith(command)
    assert found("import keras\nkeras.layers.Dense, keras.backend.get_session()") == ["tf_keras"]


@pytest.mark.skipif(features.RELEASE < (2, 16), reason="needs Keras 3")
def test_keras_3_is_judged_where_the_program_gets_it(monkeypatch):
    source = "import keras\nkeras.ops.add, keras.backend.get_session"
    assert found(source) == ["keras.ops"]
    assert found(f"{IMPORT}tf.enable_eager_execution()\n{source}") == ["keras.backend.get_session"]
    monkeypatch.setenv("TFCOMPAT_MODERN", "keras")
    assert found(source) == ["keras.backend.get_session"]


def test_the_work_list_counts_each_name_under_any_alias():
    checked = project("""
        import numpy as np
        import tensorflow as tf
        from tensorflow import random_uniform as uniform
        slim = tf.contrib.slim
        uniform([]), tf.random_uniform([]), tf.float32, tf.nn.relu, np.float, np.zeros
        tf.reduce_sum(1, keep_dims=True, name='a'), slim.conv2d
        tf.app.flags.DEFINE_string, tf.keras.layers.Dense
        tf.contrib.data.map_and_batch, tf.GraphKeys.UPDATE_OPS, tf.contrib.gan.gan_loss
    """)
    assert migration.steps(checked.counts, checked.judge.names) == [
        ("tf.random_uniform", 2, "tf.random.uniform"),
        ("numpy.float", 1, "float"),
        ("tf.GraphKeys", 1, "Python lists, or a model's own"),
        ("tf.app.flags.DEFINE_string", 1, "absl.flags.DEFINE_string"),
        ("tf.contrib.data.map_and_batch", 1, "tf.data.Dataset.map, then batch"),
        ("tf.contrib.gan.gan_loss", 1, "no direct successor"),
        ("tf.contrib.slim.conv2d", 1, "keras.layers.Conv2D"),
        ("tf.keras.layers.Dense", 1, "keras.layers.Dense"),
        ("tf.reduce_sum(keep_dims=)", 1, "tf.reduce_sum(keepdims=)"),
    ]
