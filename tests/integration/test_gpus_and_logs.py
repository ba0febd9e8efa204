"""TF32, the line about a GPU that is not used, and what a normal run prints."""

import shutil
import subprocess

import pytest

from tests.support.programs import output, python
from tfcompat.backend import features

pytestmark = pytest.mark.skipif(not features.HAS_TF32, reason="TensorFlow 2.4 or later")
PROGRAM = """
    import os
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "1"
    import sys
    import numpy as np
    import tensorflow as tf

    os.environ["CUDA_VISIBLE_DEVICES"] = sys.argv[1]
    with tf.device("/gpu:0"):
        weights = tf.get_variable("weights", [3, 3])
        step = tf.train.AdamOptimizer().minimize(tf.reduce_sum(weights * weights))
    pixels = tf.placeholder(tf.uint8)
    config = tf.ConfigProto(allow_soft_placement=True, device_count={"GPU": int(sys.argv[2])})
    for _ in range(2):
        with tf.Session(config=config) as sess:
            sess.run(tf.global_variables_initializer())
            sess.run([step, tf.transpose(pixels)], {pixels: np.ones([2, 3])})
"""
DRIVER = """
#include <stdlib.h>
int cuInit(unsigned flags) {
    const char *devices = getenv("CUDA_VISIBLE_DEVICES");
    return devices && !*devices ? 100 : getenv("IS_TOO_OLD") ? 803 : 0;
}
"""
TF32 = "print(importlib.import_module('tensorflow.python.framework.config').tensor_float_32_execution_enabled())"  # noqa: E501


@pytest.fixture
def with_a_driver(tmp_path):
    if shutil.which("cc") is None:
        pytest.skip("the stand-in for the driver needs a C compiler")
    (tmp_path / "driver.c").write_text(DRIVER)
    subprocess.run("cc -shared -fPIC -o libcuda.so.1 driver.c".split(), cwd=tmp_path, check=True)
    return {"LD_LIBRARY_PATH": str(tmp_path)}


def run(*arguments, cwd, **env):
    done = python("-m", "tfcompat", *arguments, cwd=cwd, env={"TF_CPP_MIN_LOG_LEVEL": "", **env})
    return done, done.stderr.splitlines()


def test_a_normal_run_prints_nothing(script, tmp_path):
    done, lines = run("run", script(PROGRAM), "0", "1", cwd=tmp_path)
    assert (output(done), lines) == ("", [])


def test_keras_takes_its_threads_from_openmp_without_a_warning(script, tmp_path):
    path = script("""
        import tensorflow as tf
        print(tf.keras.backend.get_session()._config.intra_op_parallelism_threads)
    """)
    done, lines = run("run", path, cwd=tmp_path, OMP_NUM_THREADS="3")
    assert (output(done), lines) == ("3\n", [])


@pytest.mark.parametrize("devices, count, says", [("0", "1", 1), ("", "1", 0), ("0", "0", 0)])
def test_one_line_about_an_unused_gpu(script, tmp_path, with_a_driver, devices, count, says):
    done, lines = run("run", script(PROGRAM), devices, count, cwd=tmp_path, **with_a_driver)
    output(done)
    assert sum(each.startswith("tfcompat: running on the CPU, because") for each in lines) == says


def test_an_eager_program_hears_of_a_broken_driver(script, tmp_path, with_a_driver):
    path = script("import tensorflow as tf; tf.ones([]) + 1")
    _, lines = run("run", "--eager", path, cwd=tmp_path, IS_TOO_OLD="1", **with_a_driver)
    assert "driver failed with error 803" in lines[-1]


def test_doctor_finds_an_unused_gpu(tmp_path, with_a_driver):
    done, _ = run("doctor", cwd=tmp_path, **with_a_driver)
    (line,) = [each for each in done.stdout.splitlines() if each.startswith("  GPU ")]
    assert "no: " in line and "CUDA" in line and done.returncode == 1


@pytest.mark.parametrize(
    "start, setting, is_on",
    [
        ("tfcompat.install(); import tensorflow", "", False),
        ("tfcompat.install(); import tensorflow", "1", True),
        ("import tensorflow, tfcompat.v1", "", True),
    ],
)
def test_tf32_is_off_only_for_a_legacy_program(tmp_path, start, setting, is_on):
    code = f"import importlib, tfcompat; {start}; {TF32}"
    done = python("-c", code, cwd=tmp_path, env={"TFCOMPAT_TF32": setting})
    assert output(done) == f"{is_on}\n"


def test_the_last_words_of_a_crash_while_loading_arrive(tmp_path):
    (tmp_path / "tensorflow.py").write_text("import os; os.write(2, b'no AVX\\n'); os._exit(9)")
    done = python("-c", "import tfcompat.v1", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (9, "no AVX\n")
