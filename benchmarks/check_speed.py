"""The time that `tfcompat check` takes, against a project's length and against compiling it."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3
CASES = Path(__file__).resolve().parents[1] / "tests" / "cases"
COMPILE = """
import pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob("*.py"):
    compile(path.read_bytes(), path, "exec")
"""


def write(folder, lines, is_one_file):
    texts = [path.read_text("utf-8") for path in sorted(CASES.glob("*/*.py"))]
    texts = [text for text in texts if "__future__" not in text]
    count = 0
    while lines > 0:
        text = texts[count % len(texts)]
        with open(Path(folder, f"part{0 if is_one_file else count}.py"), "a") as file:
            file.write(text)
        lines, count = lines - text.count("\n"), count + 1


def seconds(*arguments):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    if "Traceback" in done.stderr or "not checked" in done.stdout:
        sys.exit(done.stdout + done.stderr)
    return time.perf_counter() - start


print("| Lines | In | Seconds | For each 100,000 lines | check / compile |\n|---|---|---|---|---|")
for is_one_file, lengths in [(False, (25_000, 100_000, 400_000)), (True, (25_000, 100_000))]:
    for lines in lengths:
        with tempfile.TemporaryDirectory() as folder:
            write(folder, lines, is_one_file)
            rounds = [
                (seconds("-m", "tfcompat", "check", folder), seconds("-c", COMPILE, folder))
                for _ in range(ROUNDS)
            ]
        taken = statistics.median(ours for ours, _ in rounds)
        ratio = statistics.median(ours / theirs for ours, theirs in rounds)
        layout = "one file" if is_one_file else "many files"
        print(f"| {lines:,} | {layout} | {taken:.1f} | {taken * 1e5 / lines:.1f} | {ratio:.1f} |")
