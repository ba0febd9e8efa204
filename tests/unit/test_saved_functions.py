"""`saved_functions.txt` holds what each Python's `marshal` made of these functions.

expression: lambda x, n=2: (max([x[0], -x[1]], key=abs) * k + n ** 2, x[::-1][1:],
                            str(x[0]).zfill(3), x[0] >= 2**70)
statements: imports math, unpacks and swaps `a, b`, adds 1 to `a`, and returns math.floor(a / b)
branch: lambda x: 1 if x else 2
comprehension: lambda x: [y for y in x]
"""

import base64
import sys
from pathlib import Path

import pytest

from tfcompat.libraries.saved_functions import dump, load

ROWS = Path(__file__).with_name("saved_functions.txt").read_text().splitlines()
SAVED = {(python, name): code for python, name, code in map(str.split, ROWS)}
OLD = ["3.5", "3.6", "3.7"]
FOREIGN = OLD if sys.version_info >= (3, 8) else ["3.5"]


@pytest.mark.parametrize("python", OLD)
def test_an_old_function_runs_and_is_saved_again(python):
    function = load([SAVED[python, "expression"], [3], [10]], globs={"__builtins__": __builtins__})
    again = load(dump(function), globs={"__builtins__": __builtins__})
    assert function([1, 2, 3]) == again([1, 2, 3]) == (-11, [2, 1], "001", False)
    assert load(SAVED[python, "statements"], globs={"__builtins__": __builtins__})((2, 8)) == 4


@pytest.mark.parametrize("python", FOREIGN)
@pytest.mark.parametrize("cause", ["branch", "comprehension"])
def test_the_error_names_the_cause(python, cause):
    with pytest.raises(ValueError, match=f"has a {cause}.*load_weights"):
        load(SAVED[python, cause])


def test_other_pythons_are_refused():
    with pytest.raises(ValueError, match="Python 2"):
        load(SAVED["2.7", "expression"])
    with pytest.raises(ValueError, match="another release of Python"):
        load(SAVED["3.9" if sys.version_info >= (3, 11) else "3.11", "expression"])


def test_damaged_bytecode_is_refused():
    raw = base64.b64decode(SAVED["3.5", "statements"])
    for end in range(len(raw) - 30):
        with pytest.raises(ValueError, match="cannot run"):
            load(base64.b64encode(raw[:end]).decode())


def test_this_pythons_functions_need_no_translation():
    step = 2
    assert load(dump(lambda x: [y * step for y in x]))([1, 2]) == [2, 4]
