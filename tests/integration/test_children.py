"""tfcompat reaches the Pythons that a legacy program starts, and leaves modern ones alone."""

import os
import sys
import zipapp

import pytest

from tests.support.programs import output, python
from tfcompat.redirect.generation import is_modern_program

# Whether the redirect is in place, without the cost of importing TensorFlow.
REPORT = """
import builtins, os, sys
print(builtins.__import__.__module__.startswith("tfcompat"), __name__, sys.argv[1:],
      os.path.basename(sys.path[0]) in ("", os.path.basename(os.getcwd())))
"""
NEVER_CALLED = "\ndef model():\n    import tensorflow as tf\n    return {}\n"


def parent(script, tmp_path, line, **env):
    source = f"import os, subprocess, sys\nPYTHON = sys.executable\nsys.exit({line})"
    return python("-m", "tfcompat", "run", script(source), cwd=tmp_path, env=env)


@pytest.mark.parametrize(
    "line",
    [
        "subprocess.call([PYTHON, 'a child.py', 'x'])",
        "subprocess.call([PYTHON, '-u', '-m', 'stage', 'x'])",
        "subprocess.call([PYTHON, '-c', open('stage.py').read(), 'x'])",
        "os.system('sh run.sh')",
    ],
)
def test_a_child_is_redirected(line, script, tmp_path):
    script(REPORT, "a child.py")
    script(REPORT, "stage.py")
    script("python stage.py x", "run.sh")
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    assert output(parent(script, tmp_path, line, PATH=path)) == "True __main__ ['x'] True\n"


@pytest.mark.parametrize(
    "use, env",
    [
        ("tf.function(len)", {}),
        ("tf.Session()", {"TFCOMPAT_CHILDREN": "0"}),
        ("tf.Session()", {"TFCOMPAT_MODERN": "stage"}),
    ],
)
@pytest.mark.parametrize("start", ["'stage.py'", "'-m', 'stage'"])
def test_a_modern_child_is_left_alone(use, env, start, script, tmp_path):
    script(REPORT + NEVER_CALLED.format(use), "stage.py")
    done = parent(script, tmp_path, f"subprocess.call([PYTHON, {start}])", **env)
    assert (output(done), done.stderr) == ("False __main__ [] True\n", "")


def test_a_child_may_be_a_folder_or_a_zip_file(script, tmp_path):
    script("import sys\nprint(sys.argv[0])", "app/__main__.py")
    zipapp.create_archive(tmp_path / "app")
    line = "subprocess.call([PYTHON, 'app']) or subprocess.call([PYTHON, 'app.pyz'])"
    done = parent(script, tmp_path, line)
    assert (output(done), done.stderr) == ("app\napp.pyz\n", "")


def test_a_child_keeps_its_own_start_up_status_and_traceback(script, tmp_path):
    script("print('customized', flush=True)", "site/sitecustomize.py")
    script("import numpy as np\nprint(np.uint8(200) + 100)\nraise KeyError(1)", "stage.py")
    folders = os.pathsep.join([str(tmp_path / "site"), *sys.path])
    done = parent(script, tmp_path, "subprocess.call([PYTHON, 'stage.py'])", PYTHONPATH=folders)
    assert (done.returncode, done.stdout.split()) == (1, ["customized", "customized", "300"])
    assert done.stderr.count("File ") == 1 and 'stage.py", line 3' in done.stderr


@pytest.mark.parametrize(
    "source, is_modern",
    [
        ("print(tf.__version__)", False),
        ("tf.train.AdamOptimizer()", False),
        ("tf.contrib.slim", False),
        ("tf.keras.Sequential()", False),
        ("tf.enable_eager_execution(); tf.constant(1).numpy()", False),
        ("import old; tf.compat.v1.logging", False),
        ("print(tf.reduce_sum([1]))", True),
        ("tf.keras.Sequential()(1).numpy()", True),
        ("tf.keras.layers.Rescaling", True),
        ("tf.compat.v1.Session()", True),
        ("from package import new", True),
        ("import keras; keras.ops.sum", True),
        ("import tfcompat", True),
    ],
)
def test_which_programs_are_modern(source, is_modern, script, tmp_path):
    script("from tensorflow import placeholder", "old.py")
    script("from . import deep", "package/new.py")
    script("import tensorflow\ntensorflow.random.set_seed(1)", "package/deep.py")
    text = f"import tensorflow as tf\n{source}".encode()
    assert is_modern_program(text, "main.py", [str(tmp_path)]) == is_modern


def test_importorskip_gives_the_view(script, command, tmp_path):
    source = """
        import numpy as np
        import pytest

        tf = pytest.importorskip("tensorflow", minversion="1.13")
        slim = pytest.importorskip("tensorflow.contrib.slim")

        def test_old():
            assert tf.__version__ == "1.13.1" and tf.placeholder and slim.conv2d
            assert np.uint8(200) + 100 == int(np.array([300]))

        def test_missing():
            pytest.importorskip("tensorflow.no_such_module")
    """
    path, alone = script(source, "test_old.py"), {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = command("run", "-m", "pytest", "-q", path, cwd=tmp_path, env=alone)
    assert "1 passed, 1 skipped" in output(done)


def test_a_forked_child_may_collect_a_graph_of_its_parent(script, command, tmp_path):
    source = """
        import gc, multiprocessing
        import tensorflow as tf

        gc.disable()
        with tf.Graph().as_default():
            tf.constant(1)

        def work():
            with tf.Session():
                gc.collect()

        child = multiprocessing.get_context("fork").Process(target=work)
        child.start()
        child.join(30)
        print(child.exitcode)
        child.kill()
    """
    assert output(command("run", script(source), cwd=tmp_path)) == "0\n"
