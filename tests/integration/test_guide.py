"""Each step of `docs/guide.md` prints what the guide shows."""

import re
import shlex
import shutil

import pytest

from tests.support.programs import ROOT, output, python
from tfcompat import (
    backend,  # noqa: F401
    versions,
)

pytestmark = pytest.mark.skipif(versions.loaded_release() < (2, 16), reason="needs Keras 3")
BLOCK = re.compile(r"```(sh|python)\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.S)
STEPS, CELLS = map(
    BLOCK.findall, (ROOT / "docs" / "guide.md").read_text("utf-8").split("## In a notebook")
)


@pytest.fixture(autouse=True)
def example(tmp_path):
    shutil.copy(ROOT / "examples" / "shuffled_table.py", tmp_path)


def without_the_release(text):
    return re.sub(r"TensorFlow 2\.\d+", "TensorFlow", text)


def test_the_steps(script, tmp_path):
    assert len(STEPS) == 8
    for language, code, shown in STEPS:
        arguments = ["-m", *shlex.split(code)] if language == "sh" else [script(code, "step.py")]
        printed = output(python(*arguments, cwd=tmp_path))
        assert without_the_release(printed) == without_the_release(shown), code
        # The step without tfcompat is a Keras 3 program, which `tfcompat run` is not for.
        if language == "python" and "tfcompat" in code:
            output(python("-m", "tfcompat", "check", "step.py", cwd=tmp_path))


def test_each_cell_runs_twice(command, run_cell, tmp_path):
    output(command("run", "shuffled_table.py", "work", cwd=tmp_path))
    for _, code, shown in CELLS[:-1] * 2:
        assert run_cell(code) == run_cell(code) == shown
    assert run_cell("print(tensorflow.executing_eagerly(), tf.__version__)") == "True 1.13.1\n"


def test_a_legacy_notebook_runs_twice(run_cell):
    train = """
        import tensorflow as tf
        import shuffled_table
        tf.reset_default_graph()
        shuffled_table.main("work")
    """
    for _ in range(2):
        assert run_cell(CELLS[-1][1]) == ""
        assert run_cell(train) == "after 200 batches the slopes are 2.00 -1.00 0.50\n"
