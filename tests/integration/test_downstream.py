"""Published TensorFlow 1 libraries run unedited, and print what they printed on 1.13.1."""

from pathlib import Path

import pytest

from tests.support.programs import differences, output, python

CASES = sorted((Path(__file__).parents[1] / "downstream").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=[case.stem for case in CASES])
def test_library(case, request, tmp_path):
    if not request.config.getoption("downstream"):
        pytest.skip("needs --downstream")
    # Their pins contradict each other and TensorFlow's, so each case gets a folder of its own.
    pins = case.read_text("utf-8").splitlines()[0].split()[2:]
    packages = tmp_path / "packages"
    output(python("-m", "pip", "install", "--no-deps", "--target", packages, *pins, cwd=tmp_path))
    env = {"PYTHONPATH": str(packages), "MPLBACKEND": "Agg"}
    output(python("-m", "tfcompat", "check", case, cwd=tmp_path, env=env))
    printed = output(python("-m", "tfcompat", "run", case, cwd=tmp_path, env=env))
    assert differences(case.with_suffix(".out").read_text("utf-8"), printed) == []
