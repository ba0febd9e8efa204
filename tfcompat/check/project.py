"""Checks every file of a project, and drops what its other files explain."""

from __future__ import annotations

import os
import re
from collections import Counter
from typing import Iterator, Sequence

from tfcompat.check import files, notebooks, packages
from tfcompat.check.findings import PACKAGE, Blocker, Place, UnreadableError
from tfcompat.check.judge import Judge
from tfcompat.check.parsing import Source
from tfcompat.check.uses import Uses
from tfcompat.check.walking import Walker
from tfcompat.core.legacy_code import listed_as_modern

_IMPORTS_US = re.compile(r"^[ \t]*(from |import ([\w., ]*[ ,])?)tfcompat\b", re.MULTILINE)


class Project:
    """`counts` adds up those of each file's `Uses`."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.blockers: list[Blocker] = []
        self.counts: Counter[str] = Counter()
        self.paths, modules = files.find(
            paths, lambda error: self._refuse(error.filename, files.unreadable(error))
        )
        self._defined: set[str] = set()
        self._with_star_imports: set[str] = set()
        # A program can put any of its folders on the path.
        folders = {each for path in self.paths for each in path.split(os.sep)[:-1]}
        self.judge = Judge(modules | folders)
        for path in self.paths:
            try:
                self._check(path, files.read(path))
            except UnreadableError as error:
                self._refuse(path, error)
        self.blockers = sorted(dict.fromkeys(filter(self._stands, self.blockers)), key=_order)

    def _refuse(self, path: str, error: UnreadableError) -> None:
        self.blockers.append(Blocker(Place(path, None, error.line, 1), error.problem))

    def _check(self, path: str, parts: Sequence[tuple[int | None, str]]) -> None:
        sources = [
            Source(path, cell, text if cell is None else notebooks.as_python(text))
            for cell, text in parts
        ]
        is_host = _is_modern(path) or any(_IMPORTS_US.search(text) for _, text in parts)
        uses = Uses(self.judge, path, is_host)
        Walker(uses).walk(sources)
        provided = {word for cell, text in parts if cell for word in notebooks.provided(text)}
        self.blockers += [each for source in sources for each in source.blockers]
        self.blockers += _without_found_packages(uses, provided)
        self.counts.update(uses.counts)
        self._defined |= uses.defined
        if uses.has_star_import:
            self._with_star_imports.add(path)

    def _stands(self, blocker: Blocker) -> bool:
        name = blocker.problem.name
        if name.startswith("builtins.") and blocker.place.path in self._with_star_imports:
            if name.replace("builtins.", "*") in self._defined:
                return False
        return re.sub(r"^tf\.", "tensorflow.", name) not in self._defined


def _without_found_packages(uses: Uses, provided: set[str]) -> Iterator[Blocker]:
    """The file's blockers. A package that many names need is reported at the first."""
    extends_path = any(name.startswith("sys.path") for name in uses.counts)
    needed = set()
    for blocker in sorted(uses.blockers, key=_order):
        problem, package = blocker.problem, blocker.problem.name
        if problem.kind == PACKAGE:
            spellings = {package, package.replace("_", "-"), packages.distribution_of(package)}
            if package in needed or provided & {each.lower() for each in spellings}:
                continue
            if problem.waits_for_use:
                needed.add(package)
            elif extends_path and not packages.is_known(package):
                continue
        yield blocker


def _is_modern(path: str) -> bool:
    dotted = os.path.splitext(os.path.abspath(path))[0].replace(os.sep, ".")
    return any(f".{name}." in f"{dotted}." for name in listed_as_modern())


def _order(blocker: Blocker) -> tuple[str, int, int, int]:
    path, cell, line, column = blocker.place
    return path, cell or 0, line, column
