"""The plain Python of a Python 2 program. It prints the seconds that each part takes."""
import cPickle
import random
import re
import time

import numpy as np

random.seed(0)
words = ["w%d" % n for n in range(5000)]
lines = (" ".join(random.choice(words) for _ in range(20)) + "\n" for _ in range(10000))
open("corpus", "w").writelines(lines)
open("picture", "wb").write(np.random.bytes(100000))


def vocabulary():
    counts = {}
    for line in open("corpus"):
        for word in line.strip().split():
            counts[word] = counts.get(word, 0) + 1
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    ids = dict((word, n) for n, (word, _) in enumerate(ranked))
    return [[ids[word] if word in ids else 0 for word in line.split()] for line in open("corpus")]


rows = vocabulary()


def padding():
    for start in range(0, len(rows), 32) * 3:
        batch = rows[start:start + 32]
        longest = max(len(row) for row in batch)
        np.array([row + [0] * (longest - len(row)) for row in batch])


def arithmetic():
    total = 0
    for n in xrange(300000):
        if n % 3 == 0 and n > total:
            total += n / 7
        total = min(total, 1000)


def small_arrays():
    values = np.arange(100.)
    for n in xrange(30000):
        np.sum(values[n % 50:n % 50 + 10] / 2)


def patterns():
    for line in open("corpus"):
        re.sub(r"\d", "0", line.decode("utf-8")).encode("utf-8")


def draws():
    random.shuffle(range(100000))
    for _ in xrange(50000):
        random.randint(0, 100)


def pickles():
    cPickle.loads(cPickle.dumps([rows, np.ones(2000000)], 2))


def short_writes():
    out = open("out", "w")
    for n in xrange(50000):
        print >>out, n, "abc", 0.5
        out.write("%s %d\n" % ("a", n))


def binary_files():
    for _ in range(1000):
        np.frombuffer(open("picture", "rb").read(), np.uint8)


for part in vocabulary, padding, arithmetic, small_arrays, patterns, draws, pickles, short_writes, binary_files:
    start = time.clock()
    part()
    print part.__name__, time.clock() - start
