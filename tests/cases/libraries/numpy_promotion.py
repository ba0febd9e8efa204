"""The types and values that NumPy 1 gave, for each pairing of arrays, scalars and Python numbers."""
import math
import warnings
from numpy import maximum

import numpy as np

warnings.simplefilter("ignore")
TYPES = [np.bool_, np.uint8, np.int8, np.int32, np.int64, np.float16, np.float32, np.float64]
NUMBERS = [True, 3, -3, 200, 70000, 2.5, 1e40, np.uint32(200), np.int64(3), np.int64(-300),
           np.float32(2.5), np.float64(2.5), np.array(2.5)]


def show(label, values):
    print(label, " ".join(np.asarray(each).dtype.str[1:] for each in values))


for kind in TYPES:
    for left in (kind(3), np.full(2, 3, kind)):
        label = "%s%s" % (np.dtype(kind).str[1:], np.shape(left))
        show(label + " +", [left + right for right in NUMBERS])
        show(label + " /", [right / left for right in NUMBERS])
        show(label + " max", [maximum(left, right) for right in NUMBERS])
    show("rounded", [np.floor(np.ones(2, kind)), np.ceil(kind(1))])


class Meter:
    def __init__(self):
        self.totals = {"loss": 0.0}
        self.count = 0

    def add(self, value, key):
        self.totals[key()] += value
        self.count += np.uint8(1)


meter, asked = Meter(), []
for _ in range(3000):
    meter.add(np.float32(0.1), lambda: asked.append(1) or "loss")
print("%.6f" % meter.totals["loss"], meter.count, len(asked))

pixels = np.full(300, 200, np.uint8)
print(sum(pixels), sum(list(pixels)), sum(each for each in pixels), sum([0.5, 1, pixels[0], 100]))
print((pixels * 256)[0], (-1 * pixels)[0], pixels[0] - 201, np.float32(0.9) >= 0.9)
pixels += np.int64(1)
weights = np.ones(2, np.float32)
show("functions", [
    weights * np.sqrt(2 / 4), weights / np.prod([2, 3]), np.where([True, False], weights, np.float64(0)),
    np.clip(weights, np.float64(0), 1), np.clip(pixels, 0, 255), np.power(weights[0], 2), np.floor(3),
    np.linspace(weights[0], weights[1], 3), np.fft.rfft(weights), pixels,
])


def total_of(values):
    total = 0
    for value in values:
        total += value
    return total


# The same line first sees many plain numbers.
print(total_of(range(50000)), total_of(pixels), math.floor(total_of([0.5] * 50000)))
