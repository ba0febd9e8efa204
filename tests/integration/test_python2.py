"""Each program in `tests/python2` prints what Python 2.7 printed, and the flag reaches all code."""

import importlib.util
import json
import os
import subprocess

import numpy
import pytest

from tests.support.programs import CONTRIB_NOTICE, ENV, ROOT, TIMEOUT, differences, output, python
from tfcompat.versions import release_of

PROGRAMS = sorted((ROOT / "tests" / "python2").glob("*.py"))
DIFFERING = sorted((ROOT / "tests" / "known_differences").glob("python2_*.py"))
REFERENCE = os.environ.get("TFCOMPAT_TEST_REFERENCE2")
NEEDS = {
    "numpy_based_libraries": "matplotlib sklearn yaml",
    "numpy_strings": "PIL h5py scipy",
    "pandas_strings": "pandas",
}
IN_ARRAYS = "numpy_strings", "tensorflow_graphs"
RUN = "-m", "tfcompat", "run", "--python2"


def check(program, printed):
    found = differences(program.with_suffix(".out").read_text("utf-8"), printed)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda each: each.stem)
def test_program(program, command, tmp_path):
    for package in NEEDS.get(program.stem, "").split():
        if not importlib.util.find_spec(package):
            pytest.skip(f"needs {package}")
    if program.stem in IN_ARRAYS and release_of(numpy.__version__) < (1, 19):
        pytest.skip("this NumPy cannot read escaped bytes from an array of text")
    check(program, output(command("run", "--python2", program, cwd=tmp_path)))


def test_a_script_that_needs_a_graph_gets_one_under_eager(command, tmp_path):
    program = ROOT / "tests" / "python2" / "batches_and_division.py"
    done = command("run", "--eager", "--python2", program, cwd=tmp_path)
    check(program, output(done))
    assert "needs a graph" in done.stderr


@pytest.mark.skipif(not REFERENCE, reason="needs TFCOMPAT_TEST_REFERENCE2")
@pytest.mark.parametrize("program", PROGRAMS + DIFFERING, ids=lambda each: each.stem)
def test_reference(program, tmp_path):
    # tox sets a seed for hashes, which Python 2 did without.
    env = {name: ENV[name] for name in ENV if name not in ("PYTHONPATH", "PYTHONHASHSEED")}
    options = dict(cwd=str(tmp_path), env=env, timeout=TIMEOUT, encoding="utf-8")
    done = subprocess.run([REFERENCE, str(program)], capture_output=True, **options)
    check(program, CONTRIB_NOTICE.sub("", output(done)))


def test_without_the_flag_it_is_named_and_nothing_is_loaded(script, tmp_path):
    done = python("-m", "tfcompat", "run", script("print 1 / 2"), cwd=tmp_path)
    assert done.returncode == 1 and "--python2" in done.stderr.splitlines()[-1]
    source = "import sys; print(1 / 2, {'fissix', 'tfcompat.python2'} & set(sys.modules))"
    assert output(python("-m", "tfcompat", "run", script(source), cwd=tmp_path)) == "0.5 set()\n"


def test_a_traceback_shows_the_programs_own_lines(script, tmp_path):
    script('"""Two\nlines."""\ndef f((a, b)):\n\tprint a, \\\n\t  `b`\n\tprint a / b', "other.py")
    done = python(*RUN, script("import other\nother.f((1, 0))"), cwd=tmp_path)
    assert 'other.py", line 6, in f\n    print a / b\nZeroDivisionError' in done.stderr
    assert done.stderr.count("File ") == 2 and "--python2" not in done.stderr


@pytest.mark.parametrize(
    "source, line", [("x = 1\nprint 1 +", 2), ("if 1:\n    a\n  b", 3), ("x = (1,\n", 2)]
)
def test_a_syntax_error_names_its_line(source, line, script, tmp_path):
    done = python(*RUN, script(source), cwd=tmp_path)
    assert done.returncode == 1 and f'main.py", line {line}' in done.stderr


def test_install_translates_own_files_and_not_installed_ones(script, tmp_path):
    for name in "own.py", "site-packages/installed.py", "target/added.py", "listed.py":
        script("half = 1 / 2", name)
    script("added.py,,", "target/added-1.0.dist-info/RECORD")
    source = """
        import sys, tfcompat
        sys.dont_write_bytecode = False
        sys.path += ["site-packages", "target"]
        tfcompat.install(python2=len(sys.argv) > 1)
        import own, installed, added, listed
        print(own.half, installed.half, added.half, listed.half)
    """
    main, env = script(source), {"TFCOMPAT_MODERN": "listed"}
    # Each later run finds the cached code of the one before.
    for flag, half in (["on"], "0"), (["on"], "0"), ([], "0.5"):
        assert output(python(main, *flag, cwd=tmp_path, env=env)) == f"{half} 0.5 0.5 0.5\n"
    assert (tmp_path / "own.py").read_text() == "half = 1 / 2"


def test_children_and_workers_are_python_2(script, tmp_path):
    script("print 'child', 7 / 2", "child.py")
    source = """
        import joblib, multiprocessing, subprocess, sys

        def halves(n):
            return map(lambda each: each / 2, range(n))[-1]

        if __name__ == "__main__":
            subprocess.check_call([sys.executable, "child.py"])
            print multiprocessing.get_context("spawn").Pool(1).map(halves, [4]),
            print joblib.Parallel(2)([joblib.delayed(halves)(6)])
    """
    assert output(python(*RUN, script(source), cwd=tmp_path)) == "child 3\n[1] [2]\n"


def test_a_set_of_words_has_one_order_in_every_run(script, tmp_path, monkeypatch):
    monkeypatch.delitem(ENV, "PYTHONHASHSEED", raising=False)
    program = script("import sys\nprint ''.join(set('abcdefghijklm')), len(sys.argv[1])")
    first, second = (output(python(*RUN, program, "é", cwd=tmp_path)) for _ in range(2))
    assert first == second and first.endswith(" 2\n")


def test_a_notebook(command, script, tmp_path):
    pytest.importorskip("IPython")
    cells = ["half = 7 / 2\nprint half,", "%pwd\nprint 'and', range(2)"]
    listed = [{"cell_type": "code", "source": each} for each in cells]
    path = script(json.dumps({"cells": listed}), "old.ipynb")
    assert output(command("run", "--python2", path, cwd=tmp_path)) == "3\nand [0, 1]\n"


def test_a_long_chain_is_translated(command, script, tmp_path):
    branches = "".join(f"elif x == {n}: print x / 2\n" for n in range(1, 80))
    source = f"x = {' + '.join(['1'] * 400)} - 321\nif 0: pass\n{branches}"
    assert output(command("run", "--python2", script(source), cwd=tmp_path)) == "39\n"
