"""Follows one file's imports of the program's other modules."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Callable, Sequence

from tfcompat.check import installed, packages
from tfcompat.check.findings import MAY, PYTHON_2, WILL, Problem
from tfcompat.check.program import Module
from tfcompat.check.search_path import SearchPath, has_module, package_root, real_path
from tfcompat.check.trail import Trail
from tfcompat.core import import_graph

# Gives the module of a file, or of a package's folders, and reads it if it is new.
Load = Callable[[str, Sequence[str], SearchPath], Module]


class OwnImports:
    """`problems` are those of the imports so far, for the caller to take.

    `futures` are what a file of Python 2 imports from `__future__`, and None for Python 3.
    """

    def __init__(
        self, trail: Trail, search: SearchPath, load: Load, futures: frozenset[str] | None
    ) -> None:
        self._is_python2 = futures is not None
        self._looks_beside = futures is not None and "absolute_import" not in futures
        self._trail, self.search, self._load = trail, search, load
        self._folder = os.path.dirname(real_path(trail.module.path))
        self.problems: list[Problem] = []

    def absolute(self, name: str, chance: int = WILL) -> list[Module] | None:
        """The module after its packages, or None if it belongs to a library."""
        package = name.partition(".")[0]
        if self._looks_beside and all(has_module(self._folder, x) for x in ("__init__", package)):
            return self._chain(name, [self._folder], None, chance)
        home = self.search.home(package, self._folder)
        if home is None:
            return None
        problem = home.problem
        if problem is not None and problem.kind == PYTHON_2 and self._is_python2:
            message = f"With absolute_import, Python does not look for {package} beside this file."
            problem = (
                None if self._looks_beside else packages.missing(package, message, problem.remedy)
            )
        self.problems += [problem] if problem else []
        return self._chain(name, home.folders, None, chance)

    def relative(self, name: str, level: int) -> Module:
        folder = os.path.normpath(os.path.join(self._folder, *[os.pardir] * (level - 1)))
        init = os.path.join(folder, "__init__.py")
        package = self._run(init if os.path.isfile(init) else folder, [folder], WILL)
        return [package, *self._chain(name, [folder], package, WILL)][-1]

    def part(self, package: Module, name: str) -> None:
        """`from package import name` imports a module, unless the package has that name."""
        if package.folders and package.scope.variables.get(name) is None:
            if os.path.isdir(package.path) or self._is_part(package, name):
                self._chain(name, package.folders, package, WILL)
            elif package.is_known and not installed.may_have(
                list(map(Path, package.folders)), [name]
            ):
                self._lacks(name, package.folders)

    def starting_with(self, prefix: str) -> None:
        """For an import of a computed name."""
        name, _, start = prefix.rpartition(".")
        for package in (self.absolute(name, MAY) or [])[-1:] if name else ():
            names = {
                each.partition(".")[0] for x in package.folders for each in installed.entries(x)
            }
            for each in sorted(names):
                if each.startswith(start) and each != "__init__" and self._is_part(package, each):
                    self._trail.opens(self._chain(each, package.folders, package, MAY)[-1])

    def needs_its_package(self) -> Problem:
        """For a relative import in the script itself."""
        path = os.path.splitext(real_path(self._trail.module.path))[0]
        name = os.path.relpath(path, package_root(self._folder)).replace(os.sep, ".")
        is_plain = "." in name and all(map(str.isidentifier, name.split(".")))
        remedy = f"Start it with: tfcompat run -m {name if is_plain else 'PACKAGE.MODULE'}"
        message = "A relative import fails in a file that is run by its path."
        return packages.missing(name, message, remedy)._replace(is_doubtful=True)

    def _is_part(self, package: Module, name: str) -> bool:
        return any(
            has_module(each, name) or os.path.isdir(os.path.join(each, name))
            for each in package.folders
        )

    def _chain(
        self, name: str, folders: Sequence[str], parent: Module | None, chance: int
    ) -> list[Module]:
        found: list[Module] = []
        for part, (file, inner) in zip(name.split("."), import_graph.steps_of(name, folders)):
            if file is None and not inner:
                # It is compiled or missing, and so could hold anything.
                self._lacks(part, folders)
                return [*found, Module(part)]
            module = self._run(file or inner[0], inner, chance)
            if parent is not None and parent.scope.variables.get(part) is None:
                parent.scope.variables[part] = module
            found.append(module)
            parent, folders = module, inner
        return found

    def _run(self, path: str, folders: Sequence[str], chance: int) -> Module:
        module = self._load(path, folders, self.search)
        if module is not self._trail.module:
            module.is_imported = True
            self._trail.runs(module, chance)
        return module

    def _lacks(self, name: str, folders: Sequence[str]) -> None:
        endings = {
            each.rpartition(".")[2]
            for folder in folders
            for each in installed.entries(folder)
            if each.startswith(f"{name}.")
        }
        if not folders or not self.search.is_exact or endings & {"pyc", "pyd", "so"}:
            return
        message = f"There is no module {name} in the folder {os.path.relpath(folders[0])!r}."
        problem = packages.missing(name, message, "Build or generate it, as the project describes.")
        # pyximport builds a module as it is imported, and a package can extend itself.
        is_doubtful = "pyx" in endings or self.search.is_open
        is_doubtful |= "__path__" in installed.words(Path(folders[0], "__init__.py"))
        self.problems.append(problem._replace(is_doubtful=is_doubtful))
