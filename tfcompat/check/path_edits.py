"""Reads which folders a file adds to `sys.path`."""

from __future__ import annotations

import ast
import os
import re
from typing import Any, Callable, Iterator

from tfcompat.check.literals import literal
from tfcompat.core.aliases import last_word

MAY_EDIT = re.compile(r"sys\.path|addsitedir|from sys import[^\n]*\bpath")
_FUNCTIONS: dict[str, Callable[..., str]] = {
    "dirname": os.path.dirname,
    "expanduser": os.path.expanduser,
    "normpath": os.path.normpath,
    "str": str,
    **dict.fromkeys(["join", "Path"], os.path.join),
}
_CONSTANTS = {"curdir": os.curdir, "pardir": os.pardir, "sep": os.sep}
_MOST_STEPS = 200


def edits(tree: ast.AST, path: str, script_folder: str) -> Iterator[tuple[str | None, bool]]:
    """Each folder, or None if the text does not show it, and whether it is put first."""
    nodes = [tree]
    for node in nodes:
        for field in ("body", "handlers", "orelse", "finalbody"):
            nodes += getattr(node, field, [])
    variables: dict[str, ast.AST | None] = {}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            name = node.targets[0].id
            variables[name] = None if name in variables else node.value
    for added, goes_first in (each for node in nodes for each in _added(node)):
        # People start a script from its own folder, or from where they are now.
        for working in (os.getcwd(), script_folder):
            reader = _Reader(os.path.abspath(path), working, script_folder, variables)
            try:
                yield reader.absolute(reader.text(added)), goes_first
            except (LookupError, TypeError, ValueError):
                yield None, goes_first


def _added(statement: ast.AST) -> list[tuple[Any, bool]]:
    node = statement.value if isinstance(statement, ast.Expr) else statement
    if isinstance(node, ast.Call) and node.args:
        method = last_word(node.func)
        is_on_path = last_word(getattr(node.func, "value", None)) == "path"
        if method == "addsitedir" or is_on_path and method in ("append", "extend", "insert"):
            last = node.args[-1]
            return [(each, method == "insert") for each in getattr(last, "elts", [last])]
    elif isinstance(node, (ast.Assign, ast.AugAssign)):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if _is_sys_path(target.value if isinstance(target, ast.Subscript) else target):
            value = node.value
            sides = [value.left, value.right] if isinstance(value, ast.BinOp) else [value]
            listed = (
                each for x in sides if not _is_sys_path(x) for each in getattr(x, "elts", [x])
            )
            return [(each, isinstance(node, ast.Assign)) for each in listed]
    return []


def _is_sys_path(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and (last_word(node.value), node.attr) == ("sys", "path")


class _Reader:
    """Works out a path without running anything. It raises `LookupError` if it cannot."""

    def __init__(
        self, file: str, working: str, script_folder: str, variables: dict[str, ast.AST | None]
    ) -> None:
        self._file, self._working, self._script_folder = file, working, script_folder
        self._variables, self._steps = variables, 0

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._working, path))

    def text(self, node: Any) -> str:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise LookupError
        if isinstance(node, ast.Name):
            return self._file if node.id == "__file__" else self.text(self._variables[node.id])
        if isinstance(node, ast.Attribute):
            is_parent = node.attr == "parent"
            return os.path.dirname(self.text(node.value)) if is_parent else _CONSTANTS[node.attr]
        if isinstance(node, ast.BinOp):
            joint = {"Add": "", "Div": os.sep}[type(node.op).__name__]
            return self.text(node.left) + joint + self.text(node.right)
        if isinstance(node, ast.Call):
            return self._result(node)
        if isinstance(node, ast.Subscript):
            return self._item(node)
        value = node and literal(node)
        if not isinstance(value, str) or "\0" in value:
            raise LookupError
        return value

    def _result(self, call: ast.Call) -> str:
        word = last_word(call.func)
        if word in ("cwd", "getcwd"):
            return self._working
        if word in ("absolute", "abspath", "realpath", "resolve"):
            path = call.args[0] if call.args else getattr(call.func, "value", None)
            return self.absolute(self.text(path))
        return _FUNCTIONS[word](*map(self.text, call.args))

    def _item(self, node: ast.Subscript) -> str:
        index: Any = node.slice
        # Before Python 3.9, an index is wrapped in a node of its own.
        index, owner = (
            literal(index.value if type(index).__name__ == "Index" else index),
            node.value,
        )
        if _is_sys_path(owner) and index == 0:
            return self._script_folder
        if isinstance(owner, ast.Call) and last_word(owner.func) == "split" and index == 0:
            if last_word(getattr(owner.func, "value", None)) in ("osp", "path"):
                return os.path.dirname(self.text(owner.args[0]))
        if isinstance(owner, ast.Attribute) and owner.attr == "parents" and index in range(10):
            return os.path.join(self.text(owner.value), *[os.pardir] * (index + 1))
        raise LookupError
