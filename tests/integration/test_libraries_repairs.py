"""Who gets the repairs outside TensorFlow, and the line under a traceback that has none."""

from importlib.util import find_spec

import numpy as np
import pytest

from tests.support.programs import output, python
from tfcompat.libraries.hints import hint

NUMPY = tuple(map(int, np.__version__.split(".")[:2]))
PROBE = """
    import collections, h5py, numpy as np

    def fails(action):
        try:
            action()
        except (AttributeError, ValueError):
            return True
        return False

    def report():
        with h5py.File("a.h5", "w") as file:
            file.attrs["name"] = b"x"
            kind = type(file.attrs["name"]).__name__
        print(fails(lambda: np.float_), fails(lambda: collections.Iterable),
              fails(lambda: np.array([1], copy=False)), kind, np.array is vars(np)["array"])
"""


def test_modern_libraries_behave_as_without_tfcompat(script, tmp_path):
    script(PROBE, "mine.py"), script(PROBE, "site-packages/listed.py")
    main = script("""
        import sys
        sys.path.append("site-packages")
        import listed, mine
        listed.report(), mine.report()
    """)
    plain = output(python(main, cwd=tmp_path)).splitlines()
    env = {"TFCOMPAT_MODERN": "listed"}
    ours = output(python("-m", "tfcompat", "run", main, cwd=tmp_path, env=env)).splitlines()
    assert ours[0] == plain[0]
    assert ours[1].startswith("False False False bytes")


def test_an_unknown_installed_package_gets_removed_names_but_keeps_todays_behaviour(
    script, tmp_path
):
    script(PROBE, "site-packages/unknown.py")
    main = script("import sys; sys.path.append('site-packages'); import unknown; unknown.report()")
    plain = output(python(main, cwd=tmp_path)).split()
    ours = output(python("-m", "tfcompat", "run", main, cwd=tmp_path)).split()
    assert ours == ["False", "False", *plain[2:]]


def test_install_repairs_what_was_imported_before_it(script, tmp_path):
    main = script("""
        import numpy as np
        import tfcompat
        tfcompat.install()
        print(np.float(1), np.array([2], copy=False))
    """)
    assert output(python(main, cwd=tmp_path)) == "1.0 [2]\n"


def test_a_program_can_still_replace_a_numpy_function(monkeypatch):
    real = vars(np)["linspace"]
    with monkeypatch.context() as patch:
        patch.setattr(np, "linspace", lambda: "mine")
        assert np.linspace() == "mine"
    assert vars(np)["linspace"] is real


def test_a_missing_part_of_distutils_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import distutils.no_such_module  # noqa: F401


@pytest.mark.parametrize(
    "source, cure, since",
    [
        ("print 'a'", "--python2", ()),
        ("try: pass\nexcept ValueError, e: pass\nprint 1", "--python2", ()),
        ("mode = 0777", "--python2", ()),
        ("xrange(1)", "--python2", ()),
        ("{}.iteritems()", "--python2", ()),
        ("import cPickle", "--python2", ()),
        ("np.shape([[1], [1, 2]])", "dtype=object", (1, 24)),
        ("np.zeros(1).tostring()", "tobytes", (2, 3)),
        ("np.zeros(1).ptp()", "np.ptp", (2, 0)),
        ("np.ones(1, np.uint8) * 256", "astype", (2, 0)),
        ("np.save('a', [{}]); vars(np)['load']('a.npy')", "allow_pickle=True", ()),
    ],
)
def test_hint(source, cure, since):
    if NUMPY < since:
        pytest.skip("this NumPy still allows it")
    with pytest.raises(Exception) as raised:
        exec(source, {"np": np, "__name__": "program"})
    assert cure in hint(raised.value)


@pytest.mark.parametrize("source", ["1 +", "print(1 2)", "undefined", "[].tostring_", "int('a')"])
def test_other_errors_get_no_hint(source):
    with pytest.raises(Exception) as raised:
        exec(source, {})
    assert hint(raised.value) is None


def test_the_hint_is_the_last_line_under_the_traceback(script, tmp_path):
    script("print 'old'", "helper.py")
    done = python("-m", "tfcompat", "run", script("import helper"), cwd=tmp_path)
    *_, error, line = done.stderr.splitlines()
    assert done.returncode == 1 and error.startswith("SyntaxError")
    assert line.startswith("tfcompat: This is Python 2 code.")


@pytest.mark.skipif(NUMPY < (1, 24), reason="tfcompat leaves the functions of older NumPy alone")
def test_what_the_references_own_libraries_had_already_removed():
    import pandas as pd
    import scipy.misc
    import yaml

    assert np.linspace(0, 1, 3.0).tolist() == [0, 0.5, 1] and np.rank([[1]]) == 2
    assert pd.DataFrame({"a": [1], "b": [2]}).as_matrix(["b"]).tolist() == [[2]]
    assert scipy.misc.comb(4, 2) == 6 and yaml.load("a: 1") == {"a": 1}
    with pytest.raises(yaml.YAMLError):
        yaml.load("!!python/object/apply:os.getcwd []")


# Each line is a question whose answer tfcompat changes for old code.
QUESTIONS = {
    "PIL": "from PIL import Image; answer = Image.linear_gradient('L').resize((3, 3)).tobytes()",
    "scipy": "import scipy.sparse.linalg.eigen.arpack; answer = scipy.zeros(1)",
    "pandas": "import pandas as pd; answer = pd.get_dummies(['a']).dtypes, pd.Series(['a']).dtype",
    "pandas.errors": "import pandas as pd; answer = pd.Series([1]); answer[0] = 0.5",
    "pandas.core": "import pandas as pd; answer = pd.DataFrame({'a': [1]}); answer['a'][0] = 2",
    "sklearn": "from sklearn import svm; from sklearn.externals import six; answer = 1",
    "sklearn.svm": "from sklearn import svm; answer = svm.SVC().gamma",
    "networkx": "import networkx as nx; answer = type(nx.adjacency_matrix(nx.path_graph(2)))",
    "matplotlib": "from matplotlib import patches; answer = patches.Rectangle((0, 0), 1, 1, 9)",
    "random": "import random; answer = random.sample({1}, 1), random.randint(1.0, 1.0)",
    "codecs": "answer = open(__file__, 'rU').read(1)",
}
ASKING = """
import sys
if sys.argv[1:]:
    import tfcompat.redirect.hook
    tfcompat.redirect.hook.install()
for question in {questions!r}:
    for name in ["mine", "listed", "unknown"] if sys.argv[1:] else ["listed"]:
        code = dict(__name__=name, __file__=__file__)
        if name == "unknown":
            code["__file__"] = "site-packages/unknown.py"
        try:
            exec(question, code)
            print(name, ascii(str(code["answer"])))
        except Exception as error:
            print(name, type(error).__name__)
"""


def test_modern_code_gets_todays_answers_after_old_code_has_had_its_own(script, tmp_path):
    installed = [each for name, each in QUESTIONS.items() if find_spec(name.partition(".")[0])]
    main, env = script(ASKING.format(questions=installed)), {"TFCOMPAT_MODERN": "listed"}
    plain = output(python(main, cwd=tmp_path)).splitlines()
    ours = output(python(main, "installed", cwd=tmp_path, env=env)).splitlines()
    assert ours[1::3] == plain
    assert [line for line in ours[::3] if line.endswith("Error")] == []
    # An unknown package gets removed names, but no old default.
    assert ours[2].split()[1:] == plain[0].split()[1:] != ours[0].split()[1:]


def test_the_rows_of_a_library_are_not_read_until_it_is_imported(script, tmp_path):
    main = script("""
        import sys, tfcompat.redirect.hook
        tfcompat.redirect.hook.install()
        print(*[name for name in sys.modules if name.startswith("tfcompat.names.libraries.")])
    """)
    assert output(python(main, cwd=tmp_path)) == "tfcompat.names.libraries.python\n"


def test_a_programs_own_module_may_have_a_librarys_name(script, tmp_path):
    script("def load(text): return 'mine'", "yaml.py"), script("", "librosa.py")
    main = script("""
        import tfcompat.redirect.hook
        tfcompat.redirect.hook.install()
        import librosa, yaml
        print(yaml.load(""), hasattr(librosa, "output"))
    """)
    assert output(python(main, cwd=tmp_path)) == "mine False\n"


def test_scipy_misc_is_there_once_scipy_has_dropped_it(script, tmp_path):
    main = script("""
        import sys, tfcompat.redirect.hook
        tfcompat.redirect.hook.install()
        import scipy
        sys.modules["scipy.misc"] = None
        import scipy.misc
        from scipy import misc
        from scipy.misc import *
        print(scipy.misc.comb(4, 2), misc.imresize is imresize)
    """)
    assert output(python(main, cwd=tmp_path)) == "6.0 True\n"


def test_a_program_can_replace_an_adapted_function(monkeypatch):
    import pandas as pd

    real = vars(pd)["concat"]
    with monkeypatch.context() as patch:
        patch.setattr(pd, "concat", lambda: "mine")
        assert pd.concat() == "mine"
    assert vars(pd)["concat"] is real


def test_cross_validation_which_had_gone_just_before_2019():
    pytest.importorskip("sklearn")
    from sklearn import cross_validation as old
    from sklearn.grid_search import GridSearchCV

    def tested(splits):
        return [test.tolist() for _, test in splits]

    assert tested(old.KFold(4, n_folds=2, random_state=0)) == [[0, 1], [2, 3]]
    assert tested(old.StratifiedKFold([0, 0, 1, 1], 2)) == [[0, 2], [1, 3]]
    assert tested(old.LeaveOneOut(2)) == [[0], [1]]
    assert list(map(len, tested(old.ShuffleSplit(10, 2)))) == [1, 1]
    assert list(map(len, tested(old.StratifiedShuffleSplit([0, 1] * 4, 1, 0.5)))) == [4]
    assert len(old.train_test_split([1, 2], test_size=1)) == 2 and GridSearchCV(None, {}).cv == 3


def test_matplotlib_can_only_hold():
    pytest.importorskip("matplotlib")
    from matplotlib.figure import Figure

    axes = Figure().gca()
    axes.hold(True)
    with pytest.raises(NotImplementedError, match="cla"):
        axes.hold(False)


@pytest.mark.skipif(not find_spec("pydoe"), reason="needs today's pyDOE")
def test_pydoe_has_its_old_name_and_follows_numpys_seed(script, tmp_path):
    main = script("""
        import numpy as np
        from pyDOE import ff2n, lhs
        np.random.seed(0)
        print(lhs(2, 3).round(2).tolist(), ff2n(2).shape)
    """)
    printed = output(python("-m", "tfcompat", "run", main, cwd=tmp_path))
    assert printed == "[[0.81, 0.51], [0.53, 0.24], [0.18, 0.88]] (4, 2)\n"
