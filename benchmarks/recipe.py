"""Runs a script under TensorFlow's official recipe: `compat.v1` and `disable_v2_behavior`.

usage: python benchmarks/recipe.py SCRIPT [ARG...]
"""

import runpy
import sys

import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
tf.__version__ = "1.x"
sys.modules["tensorflow"] = tf
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
