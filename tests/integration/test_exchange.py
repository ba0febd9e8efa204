"""Checkpoints that tfcompat writes give the same outputs on plain TensorFlow 1.13.1.

Each tox environment leaves its files in one folder, and `tf113`, which runs later, reads them.
"""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.programs import differences, output
from tfcompat import backend

PROGRAM = Path(__file__).parents[1] / "support" / "exchange.py"
SHARED = os.environ.get("TFCOMPAT_TEST_EXCHANGE")
WRITTEN = sorted(Path(SHARED).glob("*/printed")) if SHARED else []
VERSION = backend.root.__version__


def test_files_that_we_write_load_again(command, tmp_path):
    folder = Path(SHARED or tmp_path, VERSION)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    written = output(command("run", PROGRAM, "write", folder, cwd=tmp_path))
    assert differences(written, output(command("run", PROGRAM, "read", folder, cwd=tmp_path))) == []
    (folder / "printed").write_text(written, "utf-8")


@pytest.mark.skipif(VERSION != "1.13.1", reason="needs TensorFlow 1.13.1")
@pytest.mark.parametrize(
    "printed",
    [pytest.param(each, id=each.parent.name) for each in WRITTEN if each.parent.name != VERSION],
)
def test_plain_1_13_reads_them(printed, plain, request, tmp_path):
    if printed.parent.name.startswith("1.15"):
        reason = "1.15's own Keras writes whole models that 1.13.1 refuses"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    done = plain(PROGRAM, "read", printed.parent, cwd=tmp_path)
    assert differences(printed.read_text("utf-8"), output(done)) == []
