"""The time from launch to the first batch, and peak memory, under the recipe and tfcompat.

usage: python benchmarks/start_and_memory.py [start | memory]     (Linux only; needs 1.2 GB of disk)
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workers import QUIET, Worker

HERE = Path(__file__).resolve().parent
ROUNDS = 5
WAYS = {
    "recipe": [sys.executable, str(HERE / "recipe.py")],
    "tfcompat": [sys.executable, "-m", "tfcompat", "run"],
}
# The bytes in a record, the queue's capacity, and the records in the smaller file.
QUEUES = [(1_000_000, 100, 100), (50_000, 2000, 2000), (3000, 30_000, 10_000)]


def launch(way, folder, *arguments):
    """The first line that a probe prints, and the seconds until then."""
    command, start = (
        [*WAYS[way], str(HERE / "probes.py"), *map(str, arguments)],
        time.perf_counter(),
    )
    quiet = {"env": QUIET, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, **quiet) as process:
        line, seconds = process.stdout.readline(), time.perf_counter() - start
    if process.returncode:
        sys.exit(f"{command} failed")
    return line, seconds


def first_batches(folder):
    print(
        "| Seconds to the first batch | recipe | tfcompat | tfcompat / recipe |\n|---|---|---|---|"
    )
    for workload in ("table", "photos", "map_and_batch"):
        rounds = [
            [launch(way, folder, "first", workload)[1] for way in WAYS] for _ in range(ROUNDS)
        ]
        columns = [*zip(*rounds), [ours / theirs for theirs, ours in rounds]]
        print(
            f"| {workload} |", *(f"{statistics.median(each):.2f} |" for each in columns), flush=True
        )


def memory(folder):
    print(
        "\n| Record | Capacity | Use | recipe | tfcompat | recipe, 10 times the file | tfcompat |"
    )
    print("|---|---|---|---|---|---|---|")
    for size, capacity, count in QUEUES:
        Path(folder, "small.bin").write_bytes(b"\1" * size * count)
        with open(Path(folder, "large.bin"), "wb") as large:
            large.writelines(b"\1" * size * count for _ in range(10))
        for use in ("fetched", "in a model"):
            runs = [(way, path) for path in ("small.bin", "large.bin") for way in WAYS]
            peaks = [
                int(launch(way, folder, "peak", path, size, capacity, use)[0]) for way, path in runs
            ]
            cells = (f"{peak / (size * capacity):.2f} |" for peak in peaks)
            print(f"| {size // 1000} kB | {capacity} | {use} |", *cells, flush=True)


with tempfile.TemporaryDirectory() as data:
    maker = Worker(data, *WAYS["recipe"], HERE / "workloads.py")
    maker.ask()
    maker.close()
    if "memory" not in sys.argv:
        first_batches(data)
    if "start" not in sys.argv:
        memory(data)
