"""Reads and judges a file as `run --python2` runs it. Nothing imports this without that flag."""

from __future__ import annotations

import ast
import os
import re
from typing import Any

from tfcompat.check.findings import PYTHON_2, Place, Problem
from tfcompat.check.judge import Judge
from tfcompat.check.parsing import Source
from tfcompat.core import python2
from tfcompat.core.aliases import last_word
from tfcompat.python2 import own_files
from tfcompat.python2.modules import tables
from tfcompat.python2.runtime import entries
from tfcompat.python2.source import statements, syntax, translation
from tfcompat.python2.source.building import helper


def is_own(path: str) -> bool:
    return own_files.is_own("__main__", os.path.abspath(path))


def decode(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", syntax.decoded(data)[0])


class Python2Judge(Judge):
    python = (2, 7, 18, "final", 0)

    def import_problem(self, module: str) -> Problem | None:
        return None if module in tables.RENAMED else self.remaining(super().import_problem(module))

    def _problem(self, root: str, *parts: str) -> Problem | None:
        if not parts:
            return super()._problem(root)
        if parts[0] in (entries.BUILTINS if root == "builtins" else tables.REPLACED.get(root, ())):
            return None
        if tables.RENAMED.get(root) == "" and not parts[0].startswith("__"):
            name, remedy = f"{root}.{parts[0]}", f"Use {python2.NAMES.get(root, 'another module')}."
            return _not_supplied(Problem(PYTHON_2, name, "", remedy, AttributeError))
        return self.remaining(super()._problem(root, *parts))

    def remaining(self, problem: Problem | None) -> Problem | None:
        if problem is None or problem.kind != PYTHON_2 or problem.error is SyntaxError:
            return problem
        if problem.name.startswith("."):
            return None if problem.name[1:] in tables.REMOVED else _not_supplied(problem)
        # What is neither a name nor a module is a habit, and those all work.
        is_named = problem.name in python2.NAMES or problem.name.partition(".")[0] in tables.RENAMED
        return _not_supplied(problem) if is_named else None


def _not_supplied(problem: Problem) -> Problem:
    name = problem.name.replace("builtins.", "")
    return problem._replace(message=f"--python2 does not supply {name}.")


class Python2Source(Source):
    """`futures` are those of the cells so far."""

    def __init__(self, path: str, cell: int | None, text: str, futures: frozenset[str]) -> None:
        self.futures, self._written = futures, text
        self._masked: list[list[str]] = []
        super().__init__(path, cell, text)

    def _read(self) -> Exception | None:
        try:
            self.text, self.futures = syntax.translate(self._written, "", futures=self.futures)
        except (SyntaxError, ValueError) as error:
            return error
        refusal = self._parse()
        # The later passes mend some of what the compiler refuses, such as a late `global`.
        if refusal is not None and self.tree:
            refusal = self._compile_in_full()
        if isinstance(refusal, SyntaxError):
            refusal.offset = 1
        try:
            module = ast.Module(body=self.tree, type_ignores=[])
            statements.restore_reserved_names(_AsWritten().visit(module))
        except RecursionError as error:
            return error
        return refusal

    def _compile_in_full(self) -> Exception | None:
        try:
            tree = translation.parse(self._written, "", futures=self.futures)
            compile(tree, "", "exec", dont_inherit=True)
        except (MemoryError, RecursionError, SyntaxError, ValueError) as error:
            return error
        return None

    def place(self, node: ast.AST) -> Place:
        """Translation moves a line's words, but keeps their order."""
        place = super().place(node)
        if not self._masked:
            self._masked = [python2.masked(x).split("\n") for x in (self._written, self.text)]
        written, edited = ("".join(each[place.line - 1 : place.line]) for each in self._masked)
        start = re.match(r"\w+", edited[place.column - 1 :])
        pattern = rf"\b{start[0]}\b" if start else re.escape(edited[place.column - 1 :][:1])
        columns = [each.start() + 1 for each in re.finditer(pattern, written)] or [1]
        earlier = len(re.findall(pattern, edited[: place.column - 1]))
        is_unmoved = written.startswith(edited[: place.column])
        return (
            place if is_unmoved else place._replace(column=columns[min(earlier, len(columns) - 1)])
        )


class _AsWritten(ast.NodeTransformer):
    """Turns the translation's own calls and names into those that the walker knows."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function: Any = node
        arguments: list[ast.expr] = []
        while isinstance(function, ast.Call):
            function, arguments = function.func, function.args + arguments
        name = last_word(function)
        if name == helper("print_to"):
            node.func, node.args, function.id = function, arguments, "print"
        elif name == helper("exec"):
            function.id = "exec"
        elif name == helper("exception"):
            node.func = node.args.pop(0)
        return self.generic_visit(node)

    def visit_arguments(self, node: ast.arguments) -> ast.AST:
        for each in node.args:
            for name in re.findall(r"\w+", syntax.target_in(each.arg) or ""):
                node.kwonlyargs.append(ast.arg(name, None))
        return self.generic_visit(node)
