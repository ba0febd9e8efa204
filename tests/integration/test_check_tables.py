"""`check` and the runtime agree on every name."""

import functools
import importlib
import re
import runpy
from pathlib import Path

import pytest

from tests.integration.test_cases import NEEDS, UNMET
from tests.integration.test_differences import CHECKED_FROM
from tests.support.programs import ROOT, output, python
from tfcompat import versions
from tfcompat.backend import root as modern
from tfcompat.check import installed, lost_names
from tfcompat.check.project import Project
from tfcompat.check.tensorflow_names import TensorFlowNames, is_a_module
from tfcompat.core.overlay import join
from tfcompat.names import api, before_1_13, recorded, standalone_keras, successors

RELEASE = versions.loaded_release()
TOOL = runpy.run_path(str(ROOT / "tools" / "record_names.py"))


@pytest.mark.skipif(RELEASE not in recorded.RELEASES, reason="this release is not recorded")
def test_it_flags_just_the_names_that_the_runtime_refuses():
    _, refused, gained = TOOL["in_a_new_process"]()
    modules = [each for each in api.public_modules() + api.inner_modules() if "flags" not in each]
    paths = [join(module, name) for module in modules for name in api.members(module)]
    paths = [path for path in [*paths, *gained] if not is_a_module(path)]
    lines = ["import tensorflow as tf", *(f"tf.{path}()" for path in paths)]
    Path("every_name.py").write_text("\n".join(lines), "utf-8")
    flagged = {paths[place.line - 2] for place, _ in Project(["every_name.py"]).blockers}
    assert len(paths) > 10_000
    assert sorted(flagged ^ refused.intersection(paths)) == [], "run tools/record_names.py"


@pytest.mark.skipif(RELEASE != recorded.RELEASES[-1], reason="it is recorded on the newest")
@pytest.mark.parametrize("package", versions.companions(recorded.RELEASES[-1]))
def test_it_knows_which_names_need_a_companion(package):
    _, refused, _ = TOOL["in_a_new_process"](package)
    assert refused - recorded.lacking(RELEASE) == recorded.needing(package)


def test_it_passes_every_program_that_the_tests_run():
    programs = [*ROOT.glob("tests/cases/*/*.py"), *ROOT.glob("tests/known_differences/*.py")]
    programs += [*ROOT.glob("examples/*.py"), *ROOT.glob("benchmarks/workloads.py")]
    run = [x for x in programs if not UNMET.get(f"{x.parent.name}/{x.stem}", [False])[0]]
    run = [x for x in run if installed.has(NEEDS.get(f"{x.parent.name}/{x.stem}", "numpy"))]
    run = [x for x in run if RELEASE >= CHECKED_FROM.get(x.stem, ())]
    old = [x for x in run if x.stem.startswith("python2_")]
    run = [x for x in run if x not in old]
    assert len(run) > 100 and Project(list(map(str, run)), is_strict=True).blockers == []
    assert old and Project(list(map(str, old)), is_strict=True, is_python2=True).blockers == []


def test_it_flags_just_the_names_that_stand_alone_keras_refuses(script):
    paths = [
        join(module, name)
        for module in standalone_keras.modules()
        for name, kind in standalone_keras.members(module).items()
        # Only keras-applications 1.0.6 had that module.
        if kind != "module" and "mobilenetv2" not in module
    ]
    script("\n".join(["import keras", *(f"keras.{path}" for path in paths)]), "every_name.py")
    flagged = [paths[place.line - 2] for place, _ in Project(["every_name.py"]).blockers]
    source = f"""
        import functools, keras
        for path in {paths}:
            found = functools.reduce(getattr, path.split("."), keras)
            if getattr(found, "__tfcompat_unsupported__", False):
                print(path)
    """
    assert flagged == output(python("-m", "tfcompat", "run", script(source), cwd=".")).split()


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np\nnp.zeros(1).tostring(), np.zeros(1).ptp(), np.array([[1], [1, 2]])",
        "import numpy as np, numba\nnp.zeros(1).tostring()",
        "import numpy as np\nnp.find_common_type",
        "import xml.etree.ElementTree as ET\nET.Element('a').getchildren()",
        "import imghdr\nopen(__file__, 'rU').close()",
        "import distutils.not_there",
        "from scipy.sparse.linalg.eigen.arpack import eigsh\nimport scipy\nscipy.zeros",
        "from scipy.misc import imread, lena",
        "from sklearn.cross_validation import train_test_split",
        "from sklearn.datasets import fetch_mldata",
        "from pyDOE import lhs",
    ],
)
def test_other_libraries_are_flagged_just_where_a_run_stops(source, script):
    if "distutils" in source and installed.has("distutils"):
        pytest.skip("the real one is there")
    path = str(script(source))
    assert bool(Project([path]).blockers) == bool(
        python("-m", "tfcompat", "run", path, cwd=".").returncode
    )


@pytest.mark.parametrize(
    "module",
    """
    numpy numpy.random numpy.linalg scipy scipy.signal scipy.special scipy.stats scipy.ndimage
    PIL.Image matplotlib.cm matplotlib.pyplot cv2 h5py librosa networkx skimage.io sklearn.metrics
    yaml six absl.flags google.protobuf.text_format
    """.split(),
)
def test_no_name_that_a_library_has_is_taken_for_lost(module):
    if not installed.has(module.partition(".")[0]):
        pytest.skip("it is not installed")
    names = [each for each in dir(importlib.import_module(module)) if each[0] != "_"]
    assert [each for each in names if lost_names.problem([*module.split("."), each])] == []


def test_advice_for_older_programs_names_what_1_13_has():
    names = TensorFlowNames()
    for old, advice in before_1_13.REPLACED.items():
        assert names.listed(old.split("."))[1], old
        for new in re.findall(r"tf\.([\w.]+\w)", advice):
            assert names.problem(new.split(".")) is None, new


@pytest.mark.skipif(RELEASE < (2, 22), reason="the list describes the newest TensorFlow")
def test_each_tf2_spelling_exists():
    import keras

    advice = " ".join([*successors.ROWS.values(), *successors.LAYERS.values()])
    named = re.findall(r"\b(?:tf|keras)\.[\w.]*\w", advice)
    named += [re.sub("^(?!keras)", "tf.", new) for new, _ in successors.renamed().values()]
    for name in named:
        first, *parts = name.split(".")
        functools.reduce(getattr, parts, {"tf": modern, "keras": keras}[first])
    assert len(named) > 1500
    assert [old for old in successors.ROWS if TensorFlowNames().listed(old.split("."))[1]] == []
