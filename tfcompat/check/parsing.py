"""Parses one file or cell, as far as it can be parsed."""

from __future__ import annotations

import ast
import bisect
import itertools
import re
import warnings

from tfcompat.check import outside
from tfcompat.check.findings import PYTHON_2, UNREADABLE, Blocker, Place, Problem
from tfcompat.core import python2

MAX_DEPTH = 1000
TOO_DEEP = Problem(
    UNREADABLE,
    "",
    f"This was not checked: it nests past Python's limit, or {MAX_DEPTH} levels.",
    "Split the expression.",
)
_TABS = Problem(
    PYTHON_2, "tabs", "Only Python 2 mixes tabs and spaces like this.", "Indent with spaces."
)


class Source:
    """`tree` is empty if the text cannot be parsed, and `blockers` says why."""

    # What a file of Python 2 imports from `__future__`.
    futures: frozenset[str] = frozenset()

    def __init__(self, path: str, cell: int | None, text: str) -> None:
        self._path, self._cell, self.text = path, cell, text
        self.blockers: list[Blocker] = []
        self._byte_offsets: dict[int, list[int]] = {}
        self.tree: list[ast.stmt] = []
        error = self._read()
        if isinstance(error, (MemoryError, RecursionError)) or "too many nested" in str(error):
            self._report(TOO_DEEP, getattr(error, "lineno", 1), 1)
            self.tree = []
        elif error:
            message = f"Python cannot compile this: {getattr(error, 'msg', error)}."
            problem = Problem(UNREADABLE, "", message, "Correct it, and check again.", SyntaxError)
            self._report(problem, getattr(error, "lineno", 1), getattr(error, "offset", 1))
        self._lines = self.text.split("\n")
        self.module = ast.Module(body=self.tree, type_ignores=[])

    def _read(self) -> Exception | None:
        error = self._parse()
        if error:
            self._overwrite_python_2()
            error = self._parse() if self.blockers else error
        if isinstance(error, TabError):
            self._report(_TABS, error.lineno, 1)
            self.text = re.sub(r"(?m)^[ \t]+", lambda found: found[0].expandtabs(), self.text)
            error = self._parse()
        return error

    def _parse(self) -> Exception | None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                # A path would make Python read the file again, for its error's text.
                tree = ast.parse(self.text, "")
                self.tree = tree.body
                # The compiler refuses more than the parser, but a notebook allows some of that.
                if self._cell is None:
                    compile(tree, "", "exec", dont_inherit=True)
            except (MemoryError, RecursionError, SyntaxError, ValueError) as error:
                return error
        return None

    def _overwrite_python_2(self) -> None:
        self.text, found = python2.rewritten(self.text)
        starts = [0, *(each.end() for each in re.finditer("\n", self.text))]
        for offset, form in found:
            line = bisect.bisect(starts, offset)
            self._report(outside.syntax_problem(form), line, offset - starts[line - 1] + 1)

    def _report(self, problem: Problem, line: int | None, column: int | None) -> None:
        place = Place(self._path, self._cell, line or 1, max(column or 1, 1))
        self.blockers.append(Blocker(place, problem))

    def place(self, node: ast.AST) -> Place:
        number, column = getattr(node, "lineno", 1), max(getattr(node, "col_offset", 0), 0)
        line = self._lines[number - 1] if number <= len(self._lines) else ""
        if not line.isascii():
            # The tree counts bytes, and an editor characters.
            if number not in self._byte_offsets:
                sizes = (len(each.encode()) for each in line)
                self._byte_offsets[number] = list(itertools.accumulate(sizes))
            column = bisect.bisect(self._byte_offsets[number], column)
        return Place(self._path, self._cell, number, column + 1)
