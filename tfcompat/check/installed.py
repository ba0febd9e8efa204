"""What this Python has installed, learnt from files alone."""

from __future__ import annotations

import functools
import importlib.util
import os
import re
import sys
import sysconfig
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
    try:
        return PathFinder.find_spec(package) or importlib.util.find_spec(package)
    except ValueError:
        return None


def has(package: str) -> bool:
    return package == "__main__" or _spec(package) is not None


def is_namespace(package: str) -> bool:
    """Whether unrelated distributions share this package, as they do `google`."""
    spec = _spec(package) if package != "__main__" else None
    return spec is not None and spec.origin in (None, "namespace") and bool(folders(package))


def folders(package: str) -> list[Path]:
    spec = _spec(package)
    return list(map(Path, spec and spec.submodule_search_locations or []))


@functools.lru_cache(maxsize=None)
def homes(package: str) -> list[str]:
    """The folders of the import path that hold it."""
    spec = _spec(package)
    places = folders(package) or ([Path(spec.origin or "")] if spec and spec.has_location else [])
    return [str(each.parent) for each in places]


@functools.lru_cache(maxsize=None)
def is_standard(package: str) -> bool:
    library = sysconfig.get_paths()["stdlib"]
    found = homes(package)
    return has(package) and all(x.startswith(library) and "-packages" not in x for x in found)


@functools.lru_cache(maxsize=None)
def is_a_checkout(package: str) -> bool:
    """Whether it is found through PYTHONPATH or an editable install, and pip did not copy it."""
    if not has(package) or is_standard(package):
        return False
    return not any(
        "-packages" in home or any(name.endswith(".dist-info") for name in entries(home))
        for home in homes(package)
    )


def may_have(roots: Sequence[Path], parts: Sequence[str]) -> bool:
    """False only if the sources in the package folders `roots` cannot define this inner name."""
    return any(_may_have(root, parts) for root in roots)


def _may_have(folder: Path, parts: Sequence[str]) -> bool:
    for at, part in enumerate(parts):
        names = entries(folder)
        if f"{part}.py" in names:
            return all(_mentions(folder / f"{part}.py", name) for name in parts[at + 1 : at + 2])
        if part not in names:
            is_compiled = any(each.startswith(f"{part}.") for each in names)
            return is_compiled or "__init__.py" in names and _mentions(folder / "__init__.py", part)
        folder /= part
    return True


@functools.lru_cache(maxsize=None)
def entries(folder: Path | str) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except (OSError, ValueError):
        return frozenset()


def _mentions(file: Path, name: str) -> bool:
    if name.startswith("__") or file.name.endswith("_pb2.py"):
        return True  # A protocol buffer's names are inside a string of bytes.
    return not words(file).isdisjoint([name, "import *"])


@functools.lru_cache(maxsize=None)
def words(file: Path) -> frozenset[str]:
    return frozenset(re.findall(r"import \*|\w+", text_of(file)))


@functools.lru_cache(maxsize=None)
def text_of(file: Path) -> str:
    try:
        return file.read_text("utf-8", "replace")
    except OSError:
        return ""
