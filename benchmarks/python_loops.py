"""Times Python loops under `tfcompat run` and under plain Python, in turns.

usage: python benchmarks/python_loops.py     (about a minute)
"""

import math
import subprocess
import sys
import time

import numpy as np

TURNS = 5
FLOATS, WORDS = [0.5] * 1000, [str(n % 1000) for n in range(1_000_000)]
DOUBLES, SINGLES, SMALL = np.ones(500_000), np.ones(200_000, np.float32), np.ones(4)


def integers():
    total = 0
    for n in range(2_000_000):
        total += n * 2 % 7


def branches():
    n, best = 0, 0.0
    while n < 1_000_000:
        root = math.sqrt(n)
        best = root if root > best else best - 1
        n += 1


def lists():
    total = 0.0
    for _ in range(2000):
        for at in range(len(FLOATS)):
            total += FLOATS[at] * FLOATS[at]


def dictionaries():
    counts = {}
    for word in WORDS:
        counts[word] = counts.get(word, 0) + 1


def calls(n=29):
    return n if n < 2 else calls(n - 1) + calls(n - 2)


def float64_scalars():
    total = 0.0
    for at in range(len(DOUBLES)):
        total += DOUBLES[at] * 2


def small_arrays():
    for _ in range(30_000):
        np.sum(np.maximum(SMALL * 2 + 1, 0))


def making_arrays():
    for n in range(200_000):
        np.array([n, 1, 2])


def repaired_scalars():
    total = 0.0
    for value in SINGLES:
        total += value * 2


LOOPS = [integers, branches, lists, dictionaries, calls, float64_scalars, small_arrays]
LOOPS += [making_arrays, repaired_scalars]


def seconds(loop):
    start = time.process_time()
    loop()
    return time.process_time() - start


def measure(*launcher):
    printed = subprocess.check_output([sys.executable, *launcher, __file__, "--once"])
    return [float(each) for each in printed.split()]


if "--once" in sys.argv:
    print(*(min(seconds(loop), seconds(loop)) for loop in LOOPS))
else:
    turns = [(measure(), measure("-m", "tfcompat", "run")) for _ in range(TURNS)]
    plain, ours = np.min(turns, 0)
    for loop, ratio in zip(LOOPS, ours / plain):
        print(f"{loop.__name__:18} {ratio:5.2f} times as long")
