"""Times plain Python under `--python2` against Python 2.7, in turns.

python benchmarks/python2_speed.py PYTHON27
"""

import collections
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent / "python2" / "loops.py"
TURNS = 5


def main(reference: str) -> None:
    sides = [reference], [sys.executable, "-m", "tfcompat", "run", "--python2"]
    seconds = collections.defaultdict(lambda: ([], []))
    for turn in range(2 * TURNS):
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output([*sides[turn % 2], PROGRAM], cwd=folder, text=True)
        for name, taken in map(str.split, printed.splitlines()):
            seconds[name][turn % 2].append(float(taken))
    for name, (theirs, ours) in seconds.items():
        print(f"{name:14} {min(theirs) / min(ours):.2f} of Python 2.7's speed")


if __name__ == "__main__":
    main(*sys.argv[1:])
