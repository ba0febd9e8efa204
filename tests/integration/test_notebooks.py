"""Old notebooks, in a real kernel and under `tfcompat run`."""

import json

import pytest

from tests.support.programs import output

CELLS = [
    "%tensorflow_version 1.x\nimport numpy as np\nimport tensorflow as tf",
    "loss = tf.Session().run(tf.constant(0.1))\ntotal = 0.0",
    "%%time\nfor step in range(20000):\n    total += loss",
    "!python -c \"print('from a shell')\"",
    "print(tf.__version__, round(float(total), 2), np.uint8([65]).tostring())",
]
PRINTED = "1.13.1 2000.0 b'A'\n"


def notebook(script, cells):
    listed = [{"cell_type": "code", "source": each.splitlines(True)} for each in cells]
    text = json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *listed]})
    return script(text, "my work/old.ipynb")


def test_the_extension_in_a_kernel(run_cell, script):
    script("import numpy as np\nprint(np.uint8(200) + 100)", "other.py")
    printed = [run_cell(cell) for cell in ["%load_ext tfcompat", *CELLS]]
    assert printed[-1] == PRINTED
    assert run_cell("total * 0 + 1\n") == "" and run_cell("print(_)") == "1.0\n"
    assert run_cell("%run other.py") == "300\n"
    assert "per loop" in run_cell("%timeit -n 1 -r 1 total + loss")
    with pytest.raises(AssertionError):
        run_cell("%tensorflow_version 2.x")


@pytest.mark.parametrize("mode", [[], ["--eager"]])
def test_run_takes_a_notebook(mode, command, script, tmp_path):
    pytest.importorskip("IPython")
    script("", "my work/neighbour.py")
    path = notebook(script, ["import neighbour\nopen('neighbour.py').close()", *CELLS])
    printed = output(command("run", *mode, path, cwd=tmp_path, env={"IPYTHONDIR": str(tmp_path)}))
    assert printed.endswith("from a shell\n" + PRINTED)


def test_run_stops_at_the_cell_that_fails(command, script, tmp_path):
    pytest.importorskip("IPython")
    path = notebook(script, ["print(1)", "1 / 0", "print('too far')"])
    done = command("run", path, cwd=tmp_path, env={"IPYTHONDIR": str(tmp_path)})
    assert done.returncode == 1 and "cell 3 of" in done.stderr
    assert "ZeroDivisionError" in done.stdout + done.stderr and "too far" not in done.stdout


def test_run_refuses_a_damaged_notebook(command, script, tmp_path):
    done = command("run", script("{", "old.ipynb"), cwd=tmp_path)
    assert done.returncode == 2 and "not a notebook" in done.stderr
