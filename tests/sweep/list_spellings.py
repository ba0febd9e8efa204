"""Prints, on TensorFlow 1.13.1, which of the names in `names.txt` are one function."""

import contextlib
import functools
from pathlib import Path

import tensorflow as tf

print("# Public names that were one function in TensorFlow 1.13.1.")
groups = {}
names = Path("names.txt").read_text().split()
for name in sorted(names, key=lambda name: ("contrib" in name, name.count("."), name)):
    # Some modules of contrib are there only once they have been imported by name.
    with contextlib.suppress(AttributeError):
        groups.setdefault(functools.reduce(getattr, name.split("."), tf), []).append(name)
print("\n".join(sorted(" ".join(group) for group in groups.values() if len(group) > 1)))
