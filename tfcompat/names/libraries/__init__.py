"""What old code needs from other libraries than TensorFlow, with one file for each.

The first three tables go by owner, which is a module or a `module:Class`, and then by name.

| Table | What a row says |
|---|---|
| `NAMES` | Where a name is now that its owner has lost |
| `REPLACED` | What old code gets for a name that now stands for something else |
| `CALLS` | How a function or method was called, as a `Call` |
| `MODULES` | Which modules now hold the names of one that is gone, or has been emptied |
| `REPAIRS` | Which function changes the behaviour of a module once it has been imported |

`REPLACED` and `CALLS` do not apply to releases up to a file's `LAST_OLD_RELEASE`.
"""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import Any, Mapping, NamedTuple

from tfcompat.names.rows import spread

OURS = "tfcompat.libraries"
_NAMESAKES = """
    cv2 gym h5py imageio librosa matplotlib networkx numpy pandas scipy skimage sklearn yaml
"""
# The file of each package. It is not read until the package is imported.
FILES = {"PIL": "pillow", "pyDOE": "pydoe", **{name: name for name in _NAMESAKES.split()}}
# Packages that pip still installs by their old name, but that are imported by another.
RESPELLED = {"pyDOE": "pydoe"}


class Call(NamedTuple):
    """A parameter is renamed or dropped only where the installed function does not have it."""

    # The old positional parameters, without `self`. Each leading `_` is one that has not moved.
    order: str = ""
    renamed: Mapping[str, str] = {}
    # Parameters that had no effect on the result.
    dropped: str = ""
    defaults: Mapping[str, object] = {}
    # A function that gets today's, and then the arguments, named as in `order`.
    through: str = ""
    # Packages that make this call for their own caller, as `np.mean(frame)` calls `frame.mean`.
    via: str = ""


def file_of(package: str) -> ModuleType:
    """A package that has no file counts as part of Python."""
    return importlib.import_module(f"{__name__}.{FILES.get(package, 'python')}")


def table(name: str, package: str) -> dict[str, Any]:
    return getattr(file_of(package), name, {})


def whole_table(name: str) -> dict[str, Any]:
    return {key: row for package in ["python", *FILES] for key, row in table(name, package).items()}


def modules_with_rows(package: str) -> list[str]:
    tables = [table(name, package) for name in "NAMES REPLACED CALLS MODULES REPAIRS".split()]
    owners = [owner.partition(":")[0] for rows in tables for owner in rows]
    parents = [name.rpartition(".")[0] for name in table("MODULES", package)]
    return list(dict.fromkeys(filter(None, owners + parents)))


def same(home: str, names: str) -> dict[str, str]:
    return {name: f"{home}:{name}" for name in names.split()}


def renamed(home: str, rows: dict[str, str]) -> dict[str, str]:
    return {old: f"{home}:{new}" for old, new in spread(rows).items()}


def by_owner(*tables: dict[str, dict[str, Call]]) -> dict[str, dict[str, Call]]:
    """For `CALLS`, where a key may list several owners or names, and an owner may come again."""
    merged: dict[str, dict[str, Call]] = {}
    for owners, calls in (row for rows in tables for row in rows.items()):
        for owner in owners.split():
            merged.setdefault(owner, {}).update(spread(calls))
    return merged


def moved_into(package: str, modules: str) -> dict[str, str]:
    """For `MODULES`: parts of a package that have become private, or have been merged into it."""
    return {f"{package}.{old}": f"{package} {package}._{old.strip('_')}" for old in modules.split()}
