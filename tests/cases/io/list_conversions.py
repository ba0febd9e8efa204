"""More values for the lists of an Example, and the lists as classes."""
import copy
import pickle

import numpy as np
import tensorflow as tf

Ints, Floats, Bytes = tf.train.Int64List, tf.train.FloatList, tf.train.BytesList


def show(label, build):
    try:
        print(label, list(build().value))
    except (TypeError, ValueError) as error:
        print(label, type(error).__name__)


for label, values in [
    ("bool generator", lambda: (n > 0 for n in range(2))), ("numpy bools", lambda: [np.bool_(True), 2]),
    ("numpy ints", lambda: [np.int8(-3), np.uint64(4)]),
    ("matrix", lambda: np.ones((2, 2), int)), ("range", lambda: range(2)),
    ("whole floats", lambda: [1.0]), ("float array", lambda: np.array([1.0, 2.0])), ("numpy float", lambda: [np.float32(1.5)]),
    ("too large", lambda: [2 ** 63]), ("text", lambda: ["1"]), ("none inside", lambda: [None]), ("none", lambda: None),
    ("a number", lambda: 3), ("bytes", lambda: b"ab"), ("huge", lambda: [1e300]),
]:
    show("ints of " + label, lambda values=values: Ints(value=values()))
    show("floats of " + label, lambda values=values: Floats(value=values()))
show("bytearray", lambda: Bytes(value=[bytearray(b"a")]))
show("bare bytes", lambda: Bytes(value=b"ab"))
ints = Ints(value=[1])
print(isinstance(ints, Ints), isinstance(tf.train.Feature().int64_list, Ints), isinstance(ints, Floats), Ints.__name__)
print(Ints.FromString(ints.SerializeToString()) == ints == copy.deepcopy(ints) == pickle.loads(pickle.dumps(ints)))
print(Ints.DESCRIPTOR.full_name, type(ints) == Ints, tf.train.Feature(int64_list={"value": [1]}).int64_list == ints)  # noqa: E721
show("dimensions", lambda: Ints(value=list(tf.TensorShape([2, 3]))))
