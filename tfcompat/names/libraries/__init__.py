"""What old code needs from other libraries than TensorFlow, with one file for each.

| Table | What a row says |
|---|---|
| `NAMES` | Where a name is now that a module, or a `module:Class`, has lost |
| `MODULES` | Which module stands for one that cannot be imported |
| `REPAIRS` | Which function changes the behaviour of a module once it has been imported |
"""

from __future__ import annotations

import importlib
from typing import Any

from tfcompat.names.rows import spread

OURS = "tfcompat.libraries"
# The file of each package. It is not read until the package is imported.
FILES = {"PIL": "pillow", **{name: name for name in "h5py numpy pandas scipy yaml".split()}}


def table(name: str, package: str) -> dict[str, Any]:
    """A package that has no file counts as part of Python."""
    return getattr(importlib.import_module(f"{__name__}.{FILES.get(package, 'python')}"), name, {})


def whole_table(name: str) -> dict[str, Any]:
    return {key: row for package in ["python", *FILES] for key, row in table(name, package).items()}


def same(home: str, names: str) -> dict[str, str]:
    return {name: f"{home}:{name}" for name in names.split()}


def renamed(home: str, rows: dict[str, str]) -> dict[str, str]:
    return {old: f"{home}:{new}" for old, new in spread(rows).items()}
