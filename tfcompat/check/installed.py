"""What this Python has installed, learnt from files alone."""

from __future__ import annotations

import functools
import importlib.util
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Sequence

from tfcompat.versions import release_of

if sys.version_info >= (3, 8):
    from importlib import metadata
else:
    import importlib_metadata as metadata

TENSORFLOWS = """
    tensorflow tensorflow-cpu tensorflow-gpu tensorflow-macos tensorflow-intel tensorflow-rocm
    tensorflow-aarch64 tensorflow-cpu-aws intel-tensorflow tf-nightly tf-nightly-cpu
""".split()


@functools.lru_cache(maxsize=None)
def version(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None


def release(distribution: str) -> tuple[int, ...]:
    """The major and minor version, or () if it is not installed."""
    if distribution == "python":
        return tuple(sys.version_info[:2])
    return release_of(version(distribution) or "")


def tensorflows() -> list[str]:
    return list(filter(version, TENSORFLOWS))


def tensorflow_release() -> tuple[int, ...]:
    return max(map(release, tensorflows()), default=())


@functools.lru_cache(maxsize=None)
def _spec(package: str) -> ModuleSpec | None:
    # The second also finds built-in modules and editable installs.
    return PathFinder.find_spec(package) or importlib.util.find_spec(package)


def has(package: str) -> bool:
    return package == "__main__" or _spec(package) is not None


def is_namespace(package: str) -> bool:
    """Whether unrelated distributions share this package, as they do `google`."""
    spec = _spec(package) if package != "__main__" else None
    return spec is not None and spec.origin in (None, "namespace") and bool(folders(package))


def folders(package: str) -> list[Path]:
    spec = _spec(package)
    return list(map(Path, spec and spec.submodule_search_locations or []))


def may_have(roots: Sequence[Path], parts: Sequence[str]) -> bool:
    """False only if the sources in the package folders `roots` cannot define this inner name."""
    return any(_may_have(root, parts) for root in roots)


def _may_have(folder: Path, parts: Sequence[str]) -> bool:
    for at, part in enumerate(parts):
        entries = _entries(folder)
        if f"{part}.py" in entries:
            return all(_mentions(folder / f"{part}.py", name) for name in parts[at + 1 : at + 2])
        if part not in entries:
            is_compiled = any(each.startswith(f"{part}.") for each in entries)
            return (
                is_compiled or "__init__.py" in entries and _mentions(folder / "__init__.py", part)
            )
        folder /= part
    return True


@functools.lru_cache(maxsize=None)
def _entries(folder: Path) -> frozenset[str]:
    return frozenset(each.name for each in folder.glob("*"))


def _mentions(file: Path, name: str) -> bool:
    if name.startswith("__") or file.name.endswith("_pb2.py"):
        return True  # A protocol buffer's names are inside a string of bytes.
    return not _words(file).isdisjoint([name, "import *"])


@functools.lru_cache(maxsize=None)
def _words(file: Path) -> frozenset[str]:
    return frozenset(re.findall(r"import \*|\w+", file.read_text("utf-8", "replace")))
