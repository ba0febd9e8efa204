"""Reads a program from where it starts, and sorts its problems by whether they will be met."""

from __future__ import annotations

import os
import re
from collections import Counter
from typing import Iterator, Sequence

from tfcompat.check import files, flags, installed, notebooks, packages, path_edits, search_path
from tfcompat.check.findings import (
    MAY,
    NEVER,
    PACKAGE,
    PYTHON_2,
    WILL,
    Blocker,
    Place,
    UnreadableError,
)
from tfcompat.check.install import Installation
from tfcompat.check.judge import Judge
from tfcompat.check.linking import Linker
from tfcompat.check.own_imports import OwnImports
from tfcompat.check.parsing import Source
from tfcompat.check.program import Body, Finding, Member, Module
from tfcompat.check.reach import Reach
from tfcompat.check.requirements import FILE_NAME, Requirements
from tfcompat.check.search_path import SearchPath
from tfcompat.check.trail import Trail
from tfcompat.check.uses import Uses
from tfcompat.check.walking import Walker
from tfcompat.core import import_graph
from tfcompat.core.legacy_code import listed_as_modern

_IMPORTS_US = re.compile(r"^[ \t]*(from |import ([\w., ]*[ ,])?)tfcompat\b", re.MULTILINE)
# A module that is imported deeper than this is read afterwards, to spare the stack.
_MAX_NESTING = 30


class NoSuchModuleError(Exception):
    pass


class Project:
    """`blockers` will stop the program, `risks` may, and the `unreached` are in unused code.

    If `is_strict`, all code is taken to run. `counts` adds up those of each file's `Uses`.
    """

    def __init__(
        self,
        paths: Sequence[str],
        modules: Sequence[str] = (),
        is_strict: bool = False,
        is_python2: bool = False,
    ) -> None:
        search_path.forget_folders()
        self.paths: list[str] = []
        self.counts: Counter[str] = Counter()
        self._findings: list[Finding] = []
        self._members: list[Member] = []
        self._defined: set[str] = set()
        self._imported: set[str] = set()
        self._with_star_imports: set[str] = set()
        self._bodies: list[Body] = []
        self._modules: dict[str, Module] = {}
        self._postponed: list[tuple[Module, SearchPath]] = []
        self._nesting = 0
        self._starts: list[Body] = [Body()]
        self._listed = _requirements(paths, bool(modules))
        self.judge = Judge(self._listed)
        self._judge_of_python2: Judge | None = None
        if is_python2:
            from tfcompat.check.translated import Python2Judge

            self._judge_of_python2 = Python2Judge(self._listed)

        paths = [each for each in paths if not _is_requirements(each)]
        sources = files.find(paths, self._refuse_folder)
        self._spellings = {search_path.real_path(each): each for each in sources}
        self._is_absolute = any(map(os.path.isabs, paths))
        for name in modules:
            self._start_module(name)
        named, folders = set(paths), [os.path.realpath(x) for x in paths if os.path.isdir(x)]
        loaded = [self._start(path, path in named, folders) for path in sources]
        for module, search in self._postponed:
            self._read(module, search)
        # In a folder, a script is a file that has a main block, or that no other imports.
        for module in loaded:
            self._add_start(module, module.main is not None or not module.is_imported)

        self._take_flags(Linker(self._bodies))
        sorted_out = self._sorted_out(Reach(self._starts, loaded), is_strict)
        self.blockers, self.risks, self.unreached = (sorted_out[x] for x in (WILL, MAY, NEVER))
        needed = (each.problem.requirement for each in self.blockers + self.risks)
        self.installation = Installation(
            filter(None, needed), self._listed, self.judge.names.release
        )

    def _start(self, path: str, is_named: bool, named_folders: Sequence[str]) -> Module:
        folder = os.path.dirname(search_path.real_path(path))
        is_script = is_named and os.path.basename(path) != "__init__.py"
        around = [each for each in named_folders if f"{folder}{os.sep}".startswith(each + os.sep)]
        root = min([search_path.project_root(folder), *around], key=len)
        search = SearchPath(folder, root, is_script, self._listed)
        folders = [folder] * (os.path.basename(path) == "__init__.py")
        module = self._load(path, folders, search, is_script)
        self._add_start(module, is_named)
        return module

    def _start_module(self, name: str) -> None:
        here = os.getcwd()
        search = SearchPath(here, search_path.project_root(here), True, self._listed)
        folders, steps = [here, *installed.homes(name.partition(".")[0])], []
        if all(map(str.isidentifier, name.split("."))):
            steps = list(import_graph.steps_of(name, folders))
        if steps and steps[-1][1]:
            steps += import_graph.steps_of("__main__", steps[-1][1])
        if not steps or steps[-1][0] is None:
            raise NoSuchModuleError(f"there is no module {name!r} that can be run")
        loaded = [self._load(file, inner, search) for file, inner in steps if file is not None]
        self._starts += loaded
        self._add_start(loaded[-1], True)

    def _add_start(self, module: Module, is_run: bool) -> None:
        self._starts += [each for each in (module, module.main) if each is not None and is_run]

    def _load(
        self, path: str, folders: Sequence[str], search: SearchPath, is_script: bool = False
    ) -> Module:
        key = search_path.real_path(path)
        if key not in self._modules:
            module = self._modules[key] = Module(self._spelling(key), folders)
            module.is_script = is_script
            self._bodies.append(module)
            if os.path.isdir(key):
                module.is_known = True
            elif self._nesting < _MAX_NESTING:
                self._read(module, search)
            else:
                self._postponed.append((module, search))
        return self._modules[key]

    def _spelling(self, path: str) -> str:
        is_near = not self._is_absolute and os.getcwd().startswith(os.path.splitdrive(path)[0])
        return self._spellings.get(path) or (os.path.relpath(path) if is_near else path)

    def _read(self, module: Module, search: SearchPath) -> None:
        self.paths.append(module.path)
        self._nesting += 1
        try:
            self._check(module, search)
        except UnreadableError as error:
            self._refuse(module.path, error, module)
        self._nesting -= 1

    def _refuse_folder(self, error: OSError) -> None:
        self._refuse(error.filename, files.unreadable(error), self._starts[0])

    def _refuse(self, path: str, error: UnreadableError, body: Body) -> None:
        blocker = Blocker(Place(path, None, error.line, 1), error.problem)
        self._findings.append(Finding(blocker, body, WILL))

    def _parsed(self, path: str) -> tuple[Judge, Sequence[tuple[int | None, str]], list[Source]]:
        """Who judges the file, the text of its cells or of all of it, and their trees."""
        if self._judge_of_python2 is not None and not _is_modern(path):
            from tfcompat.check import translated

            if translated.is_own(path):
                parts = files.read(path, translated.decode)
                sources: list[Source] = []
                for cell, text in _as_python(parts):
                    futures = sources[-1].futures if sources else frozenset()
                    sources.append(translated.Python2Source(path, cell, text, futures))
                return self._judge_of_python2, parts, sources
        parts = files.read(path)
        return self.judge, parts, [Source(path, cell, text) for cell, text in _as_python(parts)]

    def _check(self, module: Module, search: SearchPath) -> None:
        path = module.path
        judge, parts, sources = self._parsed(path)
        for source in (each for each in sources if path_edits.MAY_EDIT.search(each.text)):
            search.extend(path_edits.edits(source.module, path, search.folder))
        cells = [(cell, text) for cell, text in parts if cell]
        # A notebook can fetch code, or move to the folder that has it.
        search.is_open |= any(notebooks.may_find_more(text) for _, text in cells)
        is_modern = _is_modern(path)
        is_host = is_modern or any("tfcompat" in x and _IMPORTS_US.search(x) for _, x in parts)
        trail = Trail(module, self._bodies)
        futures = sources[-1].futures if sources and judge is not self.judge else None
        uses = Uses(judge, trail, OwnImports(trail, search, self._load, futures), is_host)
        Walker(uses, is_modern).walk(sources)

        at_once = [each for source in sources for each in source.blockers]
        at_once += [
            each for cell, text in cells for each in notebooks.refused_magics(path, cell, text)
        ]
        self._findings += [Finding(each, module, WILL) for each in at_once]
        provided = {word for _, text in cells for word in notebooks.provided(text)}
        self._findings += [each for each in uses.findings if not _is_provided(each, provided)]
        self._members += uses.members
        self.counts.update(uses.counts)
        self._defined |= uses.defined
        self._imported |= uses.imported
        if uses.has_star_import:
            self._with_star_imports.add(path)

    def _take_flags(self, linker: Linker) -> None:
        """A parameter may turn out to be `FLAGS`."""
        for owner, name, place, body, chance in self._members:
            value = linker.value(owner)
            problem = flags.problem(f"{value.name}.{name}") if value and value.name else None
            if problem is not None:
                self._findings.append(Finding(Blocker(place, problem), body, chance))

    def _sorted_out(self, reach: Reach, is_strict: bool) -> dict[int, list[Blocker]]:
        judge = _strictly if is_strict else reach.chance
        chances = [(judge(each), each.blocker) for each in self._standing()]
        found: dict[int, list[Blocker]] = {WILL: [], MAY: [], NEVER: []}
        seen = set()
        for chance, blocker in sorted(chances, key=lambda each: (-each[0], _order(each[1]))):
            place, problem = blocker
            # A package that many names need is reported once for each file, and so is a flag.
            is_general = problem.kind == PACKAGE and problem.waits_for_use
            is_general |= problem.name.startswith(flags.PREFIX)
            key = (place.path, problem.name) if is_general else (place, problem.message)
            if key not in seen:
                seen.add(key)
                if problem.kind == PYTHON_2 and self._judge_of_python2 is None:
                    remedy = f"{problem.remedy.rstrip('.')}, or run with --python2."
                    problem = problem._replace(remedy=remedy)
                found[chance].append(Blocker(place, problem))
        return found

    def _standing(self) -> Iterator[Finding]:
        """The findings that no other file explains."""
        libraries = (x for x in self._imported if not installed.is_standard(x))
        # A library that we know nothing about may define flags.
        may_have_flags = not all(map(packages.is_known, libraries))
        for finding in self._findings:
            place, problem = finding.blocker
            name = problem.name
            if name.startswith("builtins.") and place.path in self._with_star_imports:
                if name.replace("builtins.", "*") in self._defined:
                    continue
            if flags.is_undefined(problem):
                if flags.ANY in self._defined:
                    continue
                finding = finding._replace(
                    chance=min(finding.chance, MAY if may_have_flags else WILL)
                )
            if re.sub(r"^tf\.", "tensorflow.", name) not in self._defined:
                yield finding


def _as_python(parts: Sequence[tuple[int | None, str]]) -> list[tuple[int | None, str]]:
    return [(cell, text if cell is None else notebooks.as_python(text)) for cell, text in parts]


def _strictly(finding: Finding) -> int:
    return MAY if finding.blocker.problem.is_doubtful else WILL


def _is_requirements(path: str) -> bool:
    return path.lower().endswith(".txt") and not os.path.isdir(path)


def _requirements(paths: Sequence[str], has_modules: bool) -> Requirements:
    """Those that are named, or else the nearest in the project to each path."""
    listed = Requirements()
    named = list(filter(_is_requirements, paths))
    starts = [each if os.path.isdir(each) else os.path.dirname(each) for each in paths]
    for path in named or filter(None, map(_nearest, dict.fromkeys(starts + [""] * has_modules))):
        listed.read(path)
    return listed


def _nearest(folder: str) -> str | None:
    root = search_path.project_root(os.path.realpath(folder))
    while not os.path.lexists(os.path.join(folder, FILE_NAME)):
        if len(os.path.realpath(folder)) <= len(root):
            return None
        folder = os.path.join(folder, os.pardir)
    return os.path.normpath(os.path.join(folder, FILE_NAME))


def _is_provided(finding: Finding, provided: set[str]) -> bool:
    """Whether the notebook installs or writes the missing package itself."""
    problem, package = finding.blocker.problem, finding.blocker.problem.name
    spellings = {package, package.replace("_", "-"), packages.distribution_of(package)}
    return problem.kind == PACKAGE and not provided.isdisjoint(map(str.lower, spellings))


def _is_modern(path: str) -> bool:
    if not listed_as_modern():
        return False
    dotted = os.path.splitext(os.path.abspath(path))[0].replace(os.sep, ".")
    return any(f".{name}." in f"{dotted}." for name in listed_as_modern())


def _order(blocker: Blocker) -> tuple[str, int, int, int]:
    path, cell, line, column = blocker.place
    return path, cell or 0, line, column
