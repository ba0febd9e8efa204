"""Records a second under the official recipe, tuned tf.data, real 1.13.1 and tfcompat.

Each contestant is a process of its own. They take turns, so that all meet the same machine, and a
ratio is the median of the ratios within each round.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from workers import Worker

HERE = Path(__file__).resolve().parent
WORKLOADS = """
    table csv tiles sparse photos map_and_batch padded one_thread defaults py_func training
    step_alone
""".split()
RATIOS = [
    ("tfcompat", "recipe"),
    ("tfcompat", "twin"),
    ("eager", "eager twin"),
    ("dataset", "eager"),
    ("derived", "eager"),
]


def contestants(folder, legacy_python):
    """By name: the worker, and whether it runs the twin, or in a host a derived dataset."""

    def worker(*command, mode=None):
        return Worker(folder, *command, HERE / "workloads.py", *filter(None, [mode]))

    recipe = worker(sys.executable, HERE / "recipe.py")
    recipe.ask()
    ours = [sys.executable, "-m", "tfcompat", "run"]
    host = worker(sys.executable, mode="host")
    found = {"1.13.1": (worker(legacy_python), False)} if legacy_python else {}
    return {
        **found,
        "recipe": (recipe, False),
        "twin": (recipe, True),
        "tfcompat": (worker(*ours), False),
        "eager twin": (worker(sys.executable), True),
        "eager": (worker(*ours, mode="eager"), False),
        "dataset": (host, False),
        "derived": (host, True),
    }


def row(workload, field, options):
    rounds = [
        {
            name: worker.ask(workload=workload, is_twin=is_twin, seconds=options.seconds)
            for name, (worker, is_twin) in field.items()
        }
        for _ in range(options.rounds)
    ]
    rates = [[each[name] / 1000 for each in rounds if each[name]] for name in field]
    ratios = [[each[a] / each[b] for each in rounds if each[a] and each[b]] for a, b in RATIOS]
    return [statistics.median(each) if each else None for each in rates + ratios]


def draw_chart(path, names, rows):
    import matplotlib.pyplot as plt

    shown = [name for name in names if not name.startswith(("eager", "dataset", "derived"))]
    figure, axes = plt.subplots(figsize=(9, 3.6), layout="constrained")
    width = 0.8 / len(shown)
    for at, name in enumerate(shown):
        places = [place + (at + 0.5) * width - 0.4 for place in range(len(rows))]
        axes.bar(
            places, [each[names.index(name)] or 0 for each in rows.values()], width, label=name
        )
    axes.set_xticks(range(len(rows)), list(rows), rotation=20)
    axes.set_ylabel("thousand records a second")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=WORKLOADS, help=" ".join(WORKLOADS))
    parser.add_argument("--legacy-python", help="a Python that has TensorFlow 1.13.1")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.0, help="the length of one turn")
    parser.add_argument("--chart", help="write a bar chart to this file (needs Matplotlib)")
    options = parser.parse_args()
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        field = contestants(folder, options.legacy_python)
        heads = ["Workload", *field, *(f"{a} / {b}" for a, b in RATIOS)]
        print(f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
        for workload in options.workloads:
            rows[workload] = row(workload, field, options)
            digits = [0] * len(field) + [2] * len(RATIOS)
            cells = ["" if x is None else f"{x:.{n}f}" for x, n in zip(rows[workload], digits)]
            print(f"| {workload} | {' | '.join(cells)} |", flush=True)
        for worker in {worker for worker, _ in field.values()}:
            worker.close()
    if options.chart:
        draw_chart(options.chart, list(field), rows)


if __name__ == "__main__":
    main()
