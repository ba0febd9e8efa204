"""What tfcompat 0.1 pickled still opens, although its modules have moved."""

import pickle
from pathlib import Path

import pytest

from tests.support.programs import output, python
from tfcompat.backend import features

LINES = (Path(__file__).parent / "first_pickles.txt").read_text("utf-8").splitlines()[1:]


@pytest.mark.skipif(features.HAS_CONTRIB, reason="most of these were used on TensorFlow 2 alone")
@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split()[0])
def test_each_name_opens(line):
    module, *names = line.split()
    for name in names:
        assert callable(pickle.loads(f"c{module}\n{name}\n.".encode("ascii"), encoding="ascii"))


def test_a_process_that_has_not_imported_tfcompat_opens_one(script, tmp_path):
    program = script(r"""
        import pickle
        print(repr(pickle.loads(
            b"ctfcompat.surroundings.distutils.version\nLooseVersion\n(V1.13\ntR."
        )))
    """)
    assert output(python(program, cwd=tmp_path)) == "LooseVersion ('1.13')\n"
