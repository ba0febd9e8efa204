"""Names that Python, NumPy and their neighbours have removed since 2019."""
import base64
import collections
import configparser
import fractions
import imp
import inspect
import io
import pickle
import threading
import time
import unittest
from collections import Iterable, Mapping
from distutils import dir_util, spawn
from distutils.util import strtobool
from distutils.version import LooseVersion, StrictVersion

import numpy as np
import pandas as pd
import scipy.signal
import tensorflow as tf
import yaml
from numpy import *
from PIL import Image

print([np.zeros(1, kind).dtype.name for kind in (np.float, np.int, np.bool, np.object, np.complex, np.long, np.float_,
       np.complex_, np.cfloat, np.singlecomplex, np.bool8, np.int0, np.uint0, np.object0)])
print([np.dtype(kind).kind for kind in (np.str, np.unicode, np.unicode_, np.string_, np.str0, np.bytes0, np.longfloat)])
print(np.Inf, np.Infinity, np.infty, np.PINF, np.NINF, np.NaN, np.NAN, np.NZERO, np.PZERO, Inf, isinstance(1.0, np.float))
table = np.arange(1, 5).reshape(2, 2)
print(np.product(table), np.cumproduct(table), np.alltrue(table), np.sometrue(table), np.round_(1.26, 1), np.alen(table),
      np.asscalar(table[0, :1]), np.asfarray(table).dtype, np.msort(-table).tolist(), np.in1d(table, [2]), np.trapz([1, 3]),
      np.mat(table).I.shape, np.row_stack([table, table]).shape, np.math.factorial(3), np.lib.pad([1], 1, "constant"),
      np.sctypes["int"][0].__name__, np.VisibleDeprecationWarning.__name__, np.AxisError.__name__,
      np.cast["int32"]([1.5]), np.typeDict["float32"].__name__)
print(np.array([1, 2], copy=False), np.array(table, copy=False) is table, np.array(table, "f", copy=False).dtype,
      np.fromstring(b"\x01\x02", np.uint8), np.fromstring("1 2", sep=" "), np.reshape(table, newshape=4),
      np.linspace(0, 1, 3), np.stack(row for row in table).shape, np.hstack(map(np.ravel, table)),
      pickle.loads(pickle.dumps(np.array))([1]), [np.float32(0.5), np.int64(1)])
print(isinstance([], Iterable), isinstance({}, Mapping), issubclass(list, collections.MutableSequence),
      fractions.gcd(4, 6), inspect.getargspec(lambda a, b=1, **c: 0), time.clock() > 0, threading.Thread().isAlive(),
      base64.decodestring(base64.encodestring(b"a")))
unittest.TestCase().assertEquals(1, 1)
settings = configparser.SafeConfigParser()
settings.readfp(io.StringIO("[a]\nb=1"))
print(settings.get("a", "b"), yaml.load("a: !!python/tuple [1]", yaml.FullLoader))

print(LooseVersion(tf.__version__) >= LooseVersion("1.4"), LooseVersion("1.10") > "1.9", LooseVersion("1.2rc0").version,
      StrictVersion("1.2b1") < StrictVersion("1.2"), StrictVersion("1.2") == "1.2.0", strtobool("Yes") + 0, strtobool("0") + 0,
      bool(spawn.find_executable("sh")))
dir_util.mkpath("a/b")
with open("a/b/settings.cfg", "w") as file:
    file.write("rate = 0.5")
print(dir_util.copy_tree("a", "c"), imp.load_source("settings", "c/b/settings.cfg").rate, imp.new_module("m").__name__)
dir_util.remove_tree("a")

picture = Image.new("L", (4, 4), 9)
print([picture.resize((2, 2), how).size for how in (Image.ANTIALIAS, Image.LINEAR, Image.CUBIC)],
      scipy.signal.hann(3).tolist(), [name for name, _ in pd.DataFrame({"a": [1]}).iteritems()])
