"""Which code `tfcompat check` takes to run for certain, perhaps or never."""

import os
import textwrap
from pathlib import Path

import pytest

from tfcompat.check.project import Project

TF = "import tensorflow as tf\n"
BAD = "def bad():\n  xrange\n"
MODEL = "class Model:\n  def fit(self):\n    xrange\n"
FLAGS = TF + "tf.flags.DEFINE_integer('steps', 1, '')\nFLAGS = tf.flags.FLAGS\n"


def verdicts(source, paths=("main.py",), modules=(), **others):
    """`a__b=` is the file a/b.py, and `a__init=` its package."""
    for name, text in {"main": source, **others}.items():
        path = Path(name.replace("__", "/").replace("/init", "/__init__") + ".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), "utf-8")
    project = Project(paths, modules)
    found = {"will": project.blockers, "may": project.risks, "never": project.unreached}
    return " ".join(label for label, blockers in found.items() for _ in blockers)


@pytest.mark.parametrize(
    "source",
    [
        "if __name__ == '__main__':\n  xrange",
        BAD + "def main():\n  with open('a'):\n    bad()\nmain()",
        BAD + "other = bad\nother()",
        BAD + "def call(function):\n  function()\ncall(bad)",
        TF + "def main(_):\n  xrange\ntf.app.run()",
        TF + BAD + "tf.app.run(main=bad)",
        TF + BAD + "tf.estimator.Estimator(model_fn=bad)",
        MODEL + "model = Model()\nmodel.fit()",
        MODEL + "def build():\n  return Model()\nbuild().fit()",
        MODEL + "class Child(Model):\n  def __init__(self):\n    self.fit()\nChild()",
        MODEL + "class Child(Model):\n  def fit(self):\n    super().fit()\nChild().fit()",
        MODEL + "class A:\n  def __init__(self):\n    self.m = Model()\nA().m.fit()",
        "class A:\n  def __call__(self):\n    xrange\nA()()",
        "for _ in range(3):\n  xrange",
        "while True:\n  xrange",
        "for _ in a:\n  if b:\n    break\nxrange",
        "if a:\n  raise ValueError\nxrange",
        "import sys\nif a:\n  print('usage')\n  sys.exit()\nxrange",
        BAD + "try:\n  bad()\nexcept KeyboardInterrupt:\n  pass",
        "def unused():\n  print 1",
        TF + "a = tf.mul if tf.__version__ < '1' else 1\nxrange",
        FLAGS + "FLAGS.steps, FLAGS.flag_values_dict(), FLAGS.log_dir, FLAGS.step",
        FLAGS + "FLAGS._parse_flags()",
        FLAGS + "def train(options):\n  options.size = options.steps\ntrain(FLAGS)",
    ],
)
def test_will_stop(source):
    assert verdicts(source) == "will"


@pytest.mark.parametrize(
    "source",
    [
        "if a:\n  xrange",
        "a or xrange",
        "for _ in a:\n  xrange",
        "[xrange for _ in a]",
        "def f():\n  if a:\n    return\n  xrange\nf()",
        "import sys\nif a:\n  work()\n  sys.exit(0)\nxrange",
        "try:\n  a()\nexcept OSError:\n  xrange",
        BAD + "try:\n  bad()\nexcept NameError:\n  pass",
        BAD + "import os\ntry:\n  os.remove('a')\nexcept Exception:\n  bad()",
        BAD + "steps = {'a': bad}",
        BAD + "globals()[a]()",
        "f = lambda: xrange",
        "@register\n" + BAD,
        "def f():\n  yield xrange\nf()",
        "if a:\n  def f():\n    xrange\nelse:\n  def f(): ...\nf()",
        "if a:\n  def f(): ...\nelse:\n  def f():\n    xrange\nf()",
        MODEL + "models = [Model()]\nmodels[0].fit()",
        MODEL + "getattr(Model(), a)()",
        MODEL
        + "  def run(self):\n    self.fit()\nclass B(Model):\n  def fit(self): ...\nB().run()",
        "import threading\nclass A(threading.Thread):\n  def run(self):\n    xrange\nA().start()",
        TF + "class A(tf.test.TestCase):\n  def test(self):\n    xrange\ntf.test.main()",
        "import os, sys\nsys.path.append(os.environ['A'])\nimport not_here",
        "a.keys()[0]",
        "with open('a') as file:\n  image_data = file.read()",
    ],
)
def test_may_stop(source):
    assert verdicts(source) == "may"


@pytest.mark.parametrize(
    "source",
    [
        BAD,
        BAD + "def unused():\n  bad()",
        BAD + "options.bad",
        MODEL + "Model()",
        MODEL + "other.fit()",
        "def f():\n  return\n  xrange\nf()",
        "def unused():\n  import not_here",
        TF + "@tf.RegisterGradient('MaxPoolGrad')\n" + BAD,
    ],
)
def test_never_runs(source):
    assert verdicts(source) == "never"


@pytest.mark.parametrize(
    "source, others, expected",
    [
        ("", {"other": "xrange"}, ""),
        ("rows = data.make_one_shot_iterator()\nrows.next(), other.next()", {}, "may"),
        ("import a", {"a": "import b", "b": "xrange"}, "will"),
        ("import a", {"a": "if __name__ == '__main__':\n  xrange"}, "never"),
        ("import a\na.bad()", {"a": BAD}, "will"),
        ("import a\nprint([a])", {"a": BAD}, "may"),
        ("from a import bad as b\nb()", {"a": BAD}, "will"),
        ("from a import bad", {"a": BAD}, "never"),
        ("from a import *\nbad()", {"a": BAD}, "will"),
        ("if x:\n  import a\na.bad()", {"a": BAD}, "may"),
        (
            "import a\na.f()",
            {"a": "import b\n" + BAD + "f = b.f", "b": "import a\nf = lambda: a.bad()"},
            "may",
        ),
        ("try:\n  import a\nexcept ImportError:\n  pass", {"a": "import not_here"}, "may"),
        ("import p.a\np.a.f()", {"p__a": "from .b import bad\nf = bad", "p__b": BAD}, "will"),
        ("from p import a", {"p__init": "", "p__a": "xrange"}, "will"),
        ("from p import a_pb2", {"p__init": ""}, "will"),
        ("import p.a", {"p__init": "", "p__a": "import b", "p__b": ""}, "will"),
        ("import importlib\nimportlib.import_module('p.' + x)", {"p__a": BAD}, "may"),
        ("from a import FLAGS\nFLAGS.steps, FLAGS.step", {"a": FLAGS}, "will"),
        ("import a", {"lib__a": ""}, "may"),
        ("import jieba", {"lib__jieba": ""}, "will"),
        (
            "import edit, a",
            {"edit": "import sys\nsys.path += ['lib']", "lib__a": "xrange"},
            "will",
        ),
    ],
)
def test_imports_are_followed(source, others, expected):
    assert verdicts(source, **others) == expected


@pytest.mark.parametrize(
    "folder",
    [
        "'../lib'",
        "os.path.join(os.path.dirname(here), os.pardir, 'lib')",
        "os.path.split(sys.path[0])[0] + '/lib'",
        "str(Path(__file__).resolve().parents[1] / 'lib')",
    ],
)
def test_a_folder_that_is_added_to_the_path(folder):
    source = f"""
        import os, sys
        from pathlib import Path
        here = os.path.abspath(__file__)
        sys.path.insert(0, {folder})
        import a, not_here
    """
    assert verdicts("", ["bin/run.py"], bin__run=source, lib__a="xrange") == "will will"


def test_a_folder_of_data_does_not_stand_for_a_package():
    os.mkdir("not_here")
    assert verdicts("import not_here") == "will"


def test_a_module_is_run_after_its_packages():
    main = "from . import b\nif __name__ == '__main__':\n  b.bad()"
    files = {"p__init": "unicode", "p__a": main, "p__b": BAD}
    assert verdicts("", [], ["p.a"], **files) == "will will"
    assert verdicts("", ["p/a.py"], **files) == "will will may"


def test_in_a_folder_each_script_is_a_start():
    files = {"a": "xrange", "script": "unicode", "library": BAD}
    assert verdicts("if x:\n  import a", ["."], **files) == "will may never"


def test_a_long_chain_of_imports():
    files = {f"m{at}": f"import m{at + 1}" for at in range(300)}
    assert verdicts("import m0", m300="xrange", **files) == "will"
