"""How many times as fast as real 1.13.1 the pipelines and training steps of programs run.

The two sides are processes that take turns, and a ratio is the median of those of the rounds.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from workers import Worker

HERE = Path(__file__).resolve().parent


def ratios_of(path, sides, options):
    """Prints a row for each workload of one file."""
    ratios = {}
    for name in sides[0].ask(file=str(path)):
        if options.only and name not in options.only:
            continue
        request = {"file": str(path), "workload": name, "seconds": options.seconds}
        rounds = [[each.ask(**request) for each in sides] for _ in range(options.rounds)]
        ratios[name] = statistics.median(ours / theirs for theirs, ours in rounds)
        theirs, ours = (statistics.median(each) for each in zip(*rounds))
        print(f"| {name} | {theirs:,.0f} | {ours:,.0f} | {ratios[name]:.2f} |", flush=True)
    return ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, those in programs/")
    parser.add_argument("--legacy-python", required=True, help="a Python with TensorFlow 1.13.1")
    parser.add_argument("--only", nargs="+", help="the names of some workloads")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.7, help="the length of one turn")
    options = parser.parse_args()
    ratios = {}
    print("| Workload | 1.13.1 | tfcompat | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        commands = [options.legacy_python], [sys.executable, "-m", "tfcompat", "run"]
        sides = [Worker(folder, *each, HERE / "program_worker.py") for each in commands]
        for path in options.files or sorted(HERE.glob("programs/*.py")):
            ratios.update(ratios_of(path.resolve(), sides, options))
        for each in sides:
            each.close()
    for kind, trains in ("Pipelines", False), ("Training steps", True):
        own = [each for name, each in ratios.items() if name.startswith("train_") == trains]
        if own:
            print(f"{kind}: {statistics.geometric_mean(own):.2f}, and at worst {min(own):.2f}")


if __name__ == "__main__":
    main()
