"""Finds names that an installed library no longer has and that we do not put back.

It reads the library's sources. A name counts as lost only if they cannot define it.
"""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Sequence

from tfcompat import versions
from tfcompat.check import installed, packages
from tfcompat.check.findings import OUTSIDE, Problem
from tfcompat.check.requirements import Line, normal
from tfcompat.core import import_graph
from tfcompat.names import companions, distributions, libraries

# We add names to these by other means than a table.
_AMENDED = frozenset(["__main__", "tensorflow_datasets", "tfcompat", *companions.ROOTS])
_STAR_IMPORT = re.compile(r"^[ \t]*from +(\.*) *([\w.]*) +import +\*", re.MULTILINE)
_MAY_MAKE_NAMES = re.compile(
    r"__getattr__|__path__|(globals|locals|vars)\(\)|sys\.modules|setattr\(|\bexec\b|meta_path"
    r"|(?i:lazy)"
)
# The libraries that have a table are known to spell their names unless they do this.
_MAKES_NAMES = re.compile(r"(globals|locals)\(\)\.update\(")


def problem(parts: Sequence[str]) -> Problem | None:
    package = parts[0]
    if not package.isidentifier() or not installed.has(package) or installed.is_standard(package):
        return None
    if package in libraries.table("MODULES", "python") or package in _AMENDED:
        return None
    count = _found(parts)
    # A missing part of a namespace package is a distribution that is not installed.
    if count == len(parts) or count == 1 and installed.is_namespace(package):
        return None
    name, distribution = ".".join(parts[: count + 1]), packages.distribution_of(package)
    library = " ".join(filter(None, [distribution, installed.version(distribution)]))
    lost = Problem(OUTSIDE, name, f"{library} has no {name}.", "", AttributeError)
    if normal(distribution) not in distributions.VERSIONS:
        return lost._replace(remedy="Look for its replacement in the release notes.")
    requirement = packages.requirement_of(Line(distribution))
    remedy = f"Install a release that has it: {versions.pip_command(requirement)}"
    return lost._replace(remedy=remedy, requirement=requirement)


def _found(parts: Sequence[str]) -> int:
    """How many of the parts may exist."""
    moved = libraries.table("MODULES", parts[0])
    for at in range(1, len(parts)):
        module, name = ".".join(parts[:at]), parts[at]
        if name.startswith("__") or _is_restored(module, name):
            break
        if f"{module}.{name}" in moved or _location(f"{module}.{name}"):
            continue
        homes = [module, *moved.get(module, "").split()]
        if any(_is_restored(home, name) or _may_define(home, name) for home in homes):
            break
        return at
    return len(parts)


def _is_restored(module: str, name: str) -> bool:
    tables = (libraries.table(each, module.partition(".")[0]) for each in ("NAMES", "REPLACED"))
    return any(name in each.get(module, ()) for each in tables)


@functools.lru_cache(maxsize=None)
def _location(module: str) -> tuple[str | None, list[str]] | None:
    *_, (file, folders) = import_graph.steps_of(module, installed.homes(module.partition(".")[0]))
    return (file, folders) if file or folders else None


def _may_define(module: str, name: str, seen: frozenset[str] = frozenset()) -> bool:
    location = _location(module)
    if location is None:
        # A plain file can hold modules too, as `six` holds `six.moves`.
        parent = _location(module.rpartition(".")[0] or module)
        return _is_compiled(module) or parent is not None and not parent[1]
    file, folders = location
    if _is_compiled(f"{module}.{name}") or _location(f"{module}.{name}"):
        return True
    if file is None:
        # A compiled module may have a folder that holds only its stub.
        return any("__init__.pyi" in installed.entries(each) for each in folders)
    sources = [Path(file), Path(f"{file}i")]
    if any(_spells(installed.text_of(each), name) for each in sources) or _is_open(
        module, sources[0]
    ):
        return True
    starred = set(_starred(module, sources[0], bool(folders))) - seen
    return any(
        _location(each) is None or _may_define(each, name, seen | starred) for each in starred
    )


def _spells(text: str, name: str) -> bool:
    # A pattern that starts with the name itself is searched for much faster.
    return name in text and bool(re.search(rf"{name}\b(?<!\w{name})", text))


def _is_compiled(module: str) -> bool:
    parent, _, name = module.rpartition(".")
    folders = (_location(parent) or (None, []))[1] if parent else installed.homes(name)
    return any(
        each.startswith(f"{name}.") and each.endswith((".pyc", ".pyd", ".so"))
        for folder in folders
        for each in installed.entries(folder)
    )


@functools.lru_cache(maxsize=None)
def _is_open(module: str, file: Path) -> bool:
    """Whether it can define a name without spelling it."""
    text = installed.text_of(file)
    if module.partition(".")[0] not in libraries.FILES:
        return module.endswith("_pb2") or bool(_MAY_MAKE_NAMES.search(text))
    if _is_compiled(f"{module}.{module}"):
        return True  # OpenCV's package takes the names of this module.
    is_listed = "__all__" in installed.words(Path(f"{file}i"))
    return not is_listed and bool(_MAKES_NAMES.search(text))


@functools.lru_cache(maxsize=None)
def _starred(module: str, file: Path, is_package: bool) -> list[str]:
    here = module.split(".") + ["__init__"] * is_package
    found = _STAR_IMPORT.findall(installed.text_of(file))
    names = [[*(here[: -len(dots)] if dots else []), name] for dots, name in found]
    return list(filter(None, (".".join(filter(None, each)) for each in names)))
