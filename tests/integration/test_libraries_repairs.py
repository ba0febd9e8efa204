"""Who gets the repairs outside TensorFlow, and the line under a traceback that has none."""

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
        ("print 'a'", "2to3", ()),
        ("try: pass\nexcept ValueError, e: pass\nprint 1", "2to3", ()),
        ("mode = 0777", "2to3", ()),
        ("xrange(1)", "2to3", ()),
        ("{}.iteritems()", "2to3", ()),
        ("import cPickle", "2to3", ()),
        ("np.array([[1], [1, 2]])", "dtype=object", (1, 24)),
        ("np.zeros(1).tostring()", "tobytes", (2, 3)),
        ("np.zeros(1).ptp()", "np.ptp", (2, 0)),
        ("np.ones(1, np.uint8) * 256", "astype", (2, 0)),
        ("np.save('a', [{}]); np.load('a.npy')", "allow_pickle=True", ()),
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
