"""Says in which folders a program's imports find modules of its own."""

from __future__ import annotations

import functools
import itertools
import os
import sys
from pathlib import Path
from typing import Iterable, NamedTuple

from tfcompat.check import files, installed, packages
from tfcompat.check.findings import PYTHON_2, Problem
from tfcompat.check.requirements import Requirements

_MODULES = (".py", ".pyx", ".so", ".pyd")
_MOST_FILES = 100_000


@functools.lru_cache(maxsize=None)
def real_path(path: str) -> str:
    return os.path.realpath(path)


class Home(NamedTuple):
    """The folders that hold a package, and what is wrong if Python would not look there."""

    folders: list[str]
    problem: Problem | None = None


@functools.lru_cache(maxsize=None)
def project_root(folder: str) -> str:
    """The repository that holds `folder`, or else the working folder, or else its top package."""
    above = [Path(folder), *Path(folder).parents]
    roots = [each for each in above if ".git" in installed.entries(str(each))]
    roots += [each for each in above if each == Path.cwd()]
    return str(roots[0]) if roots else package_root(folder)


def package_root(folder: str) -> str:
    parent = os.path.dirname(folder)
    is_package = parent != folder and "__init__.py" in installed.entries(folder)
    return package_root(parent) if is_package else folder


class SearchPath:
    """Of a script in `folder`. It `is_exact` if the user named this script as the one to run."""

    def __init__(self, folder: str, root: str, is_exact: bool, listed: Requirements) -> None:
        self.folder, self.is_exact = folder, is_exact
        self._root, self._listed = root, listed
        self._first = [folder]
        self._last: list[str] = []
        # Whether the program has added a folder that its text does not show.
        self.is_open = False

    def extend(self, edits: Iterable[tuple[str | None, bool]]) -> None:
        for folder, goes_first in edits:
            if folder is None:
                self.is_open = True
            elif goes_first and folder not in self._first:
                self._first.insert(0, folder)
            elif not goes_first and folder not in self._last:
                self._last.append(folder)

    def home(self, package: str, importer: str) -> Home | None:
        """For an import in the folder `importer`. None if it is not the program's own."""
        if package in ("__main__", "tensorflow", "tfcompat") or package in sys.builtin_module_names:
            return None
        first = self._first if self.is_exact else [importer, *self._first]
        if any(has_module(each, package) for each in first):
            return Home(first)
        if installed.has(package) and not installed.is_namespace(package):
            return Home(installed.homes(package)) if installed.is_a_checkout(package) else None
        if any(has_module(each, package) for each in self._last):
            return Home(self._last)
        if installed.has(package) and not installed.is_a_checkout(package):
            return None
        folders = [*first, *installed.homes(package), *self._last]
        if any(_has_sources(os.path.join(each, package)) for each in folders):
            return Home(folders)
        return self._off_the_path(package, importer)

    def _off_the_path(self, package: str, importer: str) -> Home | None:
        if has_module(importer, package) and not self.is_open:
            message = f"Only Python 2 looks for {package} beside the file that imports it."
            remedy = "Make it a relative import."
            return Home(
                [importer], Problem(PYTHON_2, package, message, remedy, ModuleNotFoundError)
            )
        is_listed = self._listed.provider(package) is not None
        found = [] if packages.is_known(package) else _index(self._root).get(package, [])
        above = [each for each in found if f"{importer}{os.sep}".startswith(each + os.sep)]
        if not above and (is_listed or not found):
            return None
        folder = max(above or found, key=lambda each: len(os.path.commonprefix([each, importer])))
        if self.is_open or not self.is_exact:
            return Home([folder])
        shown = os.path.relpath(folder)
        message = f"{package} is in the folder {shown!r}, which is not on the import path."
        problem = packages.missing(package, message, "Add that folder to PYTHONPATH.")
        return Home([folder], problem._replace(is_doubtful=True))


def has_module(folder: str, name: str) -> bool:
    if name in _modules_in(folder):
        return True
    is_there = name in installed.entries(folder)
    return is_there and "__init__.py" in installed.entries(os.path.join(folder, name))


@functools.lru_cache(maxsize=None)
def _modules_in(folder: str) -> frozenset[str]:
    names = installed.entries(folder)
    return frozenset(each.partition(".")[0] for each in names if each.endswith(_MODULES))


@functools.lru_cache(maxsize=None)
def _has_sources(folder: str) -> bool:
    """A folder of data may have the name of a package that is missing."""
    return any(each.endswith(_MODULES) for each in _files_in(folder))


@functools.lru_cache(maxsize=None)
def _index(root: str) -> dict[str, list[str]]:
    """For each name of a module or package in the project, the folders that hold one."""
    found: dict[str, dict[str, None]] = {}
    for path in (each for each in _files_in(root) if each.endswith(_MODULES)):
        folder, name = os.path.split(path)
        while name and len(folder) >= len(os.path.dirname(root)):
            found.setdefault(name.partition(".")[0], {})[folder] = None
            folder, name = os.path.split(folder)
    return {name: list(folders) for name, folders in found.items()}


def _files_in(folder: str) -> Iterable[str]:
    return itertools.islice(files.walk(folder, lambda error: None), _MOST_FILES)


def forget_folders() -> None:
    """A project's files may have changed since the last check in this process."""
    for cache in (
        _modules_in,
        _has_sources,
        _index,
        project_root,
        real_path,
        installed.entries,
        installed.words,
        installed.text_of,
    ):
        cache.cache_clear()
