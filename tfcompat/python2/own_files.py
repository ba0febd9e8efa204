"""Tells the program's own files, which are Python 2, from those of installed packages."""

from __future__ import annotations

import functools
import os
import sys
from pathlib import Path

from tfcompat.core import legacy_code

# Tools write these for the Python that reads them.
_GENERATED = ("_pb2.py", "_pb2_grpc.py")


@functools.lru_cache(maxsize=None)
def is_own(name: str | None, path: str | None) -> bool:
    """`name` is that of the module. Code with no file, such as a notebook's, is `__main__`."""
    if path is None:
        return name == "__main__"
    if path.endswith(_GENERATED) or os.path.basename(path).startswith("__autograph_generated"):
        return False
    if "site-packages" in path or "dist-packages" in path:
        return False
    file = Path(os.path.abspath(path))
    if any(file.parts[len(each.parts)] in _installed_in(each) for each in file.parents):
        return False
    return legacy_code.is_old({"__name__": name, "__file__": path})


def is_own_class(kind: type) -> bool:
    name = getattr(kind, "__module__", None)
    return is_own(name, getattr(sys.modules.get(name or ""), "__file__", None))


@functools.lru_cache(maxsize=None)
def _installed_in(folder: Path) -> frozenset[str]:
    """What `pip install --target` has put there."""
    records = (each.read_text("utf-8") for each in folder.glob("*.dist-info/RECORD"))
    rows = (row for record in records for row in record.splitlines())
    return frozenset(row.partition(",")[0].partition("/")[0] for row in rows)
