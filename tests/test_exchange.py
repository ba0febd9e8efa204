"""Checkpoints that tfcompat writes give the same outputs on plain TensorFlow 1.13.1.

Each tox environment leaves its files in one folder, and `reference`, which runs last, reads them.
"""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.programs import differences, output
from tfcompat.namespace import backend

PROGRAM = Path(__file__).with_name("support") / "exchange.py"
SHARED = os.environ.get("TFCOMPAT_TEST_EXCHANGE")


def test_files_that_we_write_load_again(command, tmp_path):
    folder = Path(SHARED or tmp_path, backend.root.__version__)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    written = output(command("run", PROGRAM, "write", folder, cwd=tmp_path))
    assert differences(written, output(command("run", PROGRAM, "read", folder, cwd=tmp_path))) == []
    (folder / "printed").write_text(written, "utf-8")


@pytest.mark.parametrize(
    "printed",
    sorted(Path(SHARED).glob("*/printed")) if SHARED else [],
    ids=lambda path: path.parent.name,
)
def test_the_reference_reads_them(printed, request, tmp_path):
    if not request.config.getoption("plain"):
        pytest.skip("needs --plain")
    done = request.getfixturevalue("plain")(PROGRAM, "read", printed.parent, cwd=tmp_path)
    assert differences(printed.read_text("utf-8"), output(done)) == []
