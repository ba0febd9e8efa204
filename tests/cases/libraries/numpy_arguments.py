"""Rows of unequal length, arrays of one element as numbers, and what else NumPy 1.16 accepted."""
import array
import collections
import logging
import math
import sys
import warnings
import xml.etree.ElementTree as ET
from math import exp

import numpy as np

warnings.simplefilter("ignore")
rows, one = [[1], [2, 3], [4, 5, 6]], np.array([2.0])


def show(*values):
    print(*(np.asarray(each).tolist() for each in values))


show(np.array(rows)[[2, 0]], np.asarray(rows).shape, np.shape(rows), np.sum(rows), np.delete(rows, 0))
show(np.concatenate([rows, rows[:2]]).shape, np.array_split(rows, 2)[1], np.array([rows, rows]).shape)
show(np.random.RandomState(0).permutation(rows), np.random.RandomState(0).choice(rows))
show(np.array([1, one], float), np.float32([one, 3]), np.mean([1, one]), np.argmax([1, one]))
try:
    np.array(rows, float)
except ValueError:
    print("refused")

print(int(one), float(one[None]), "%.1f %s %d" % (one, one, one), "%(a).1f" % {"a": one})
print(round(exp(one), 3), math.isnan(one), np.arange(one).tolist(), np.float(one))
logging.basicConfig(stream=sys.stdout, format="%(message)s")
logging.warning("loss %.2f", one)
history, labels = np.zeros(4), np.zeros(2, np.uint8)
history[0] = one
history[1] += one
history[2:] = [1, one]
labels[0] = -1
show(history, labels, np.uint8(300), np.array([-1], np.uint8), np.full(1, 256, np.uint8))

table = np.arange(6).reshape(2, 3)
where = [slice(None)] * 2
where[1] = 0
show(table[[[0, 1], [2, 0]]], table[where], table[[1, 0]], table == [], table != np.ones(2))
show(np.unique(table % 2, return_inverse=True)[1], np.delete([1, 2, 3], np.array([0.0, 7.0])))
show(np.cross([1, 0], [0, 2]), np.bincount([1.0]), np.expand_dims(table, 3).shape, np.sum(n for n in (1, 2)))
show(np.histogram([1, 2], 2, normed=True)[0], np.unravel_index(4, dims=(2, 3)))

table.itemset((0, 1), 9)
table.itemset(5, 7)
show(table, table.ptp(0), np.int16([1]).newbyteorder())
print(np.uint8(65).tostring(), array.array("B", [66]).tostring(), ET.tostring(ET.Element("a")))
root = ET.fromstring("<a><b/><c/></a>")
print([each.tag for each in root.getchildren()], len(list(root.getiterator("c"))))

layers = [np.asfortranarray(np.float32([[1, 2, 3], [4, 5, 6]])), np.zeros(3, ">i2")]
np.save("layers.npy", layers)
show(*np.load("layers.npy"))
stored = collections.OrderedDict(
    step=np.int32(3), names=np.array(["ab", "c"]), pair=(layers[1], {1, 2}), again=layers[1],
    table=np.array([(1, "x")], [("n", "u1"), ("word", "O")]), day=np.datetime64("2019-02-26"),
)
np.savez("all.npz", rows=rows, stored=stored, plain=one)
with np.load("all.npz") as archive:
    show(archive["rows"], archive["plain"])
    back = archive["stored"].item()
print(type(back).__name__, back["step"].dtype, back["pair"][0] is back["again"], back["day"])
show(back["names"], back["table"], sorted(back["pair"][1]), back["again"].flags.writeable)
layers[0].dump("dumped.pkl")
with open("dumped.pkl", "rb") as file:
    show(np.load(file))

labels.fill(-2)
show(labels, [each.shape for each in map(np.stack, [[(one, 1), (one, 2)], [(np.ones(2), 1)]])])
