"""1.13.1 read LMDB files with no other package."""
import sys

import tensorflow as tf

sys.modules["lmdb"] = None  # As if it were not installed.
try:
    tf.contrib.data.LMDBDataset("images.lmdb")
    print("made")
except ImportError:
    print("needs lmdb")
