"""Lets an import find a neighbour in its package, a renamed module, or a changed member.

The program's own statement stays for the usual case.
"""

from __future__ import annotations

import ast
from typing import Any

from tfcompat.python2.modules import tables
from tfcompat.python2.source.building import located, statements


def rewrite(tree: ast.Module, is_absolute: bool) -> None:
    _Imports(not is_absolute).visit(tree)


class _Imports(ast.NodeTransformer):
    def __init__(self, looks_beside: bool) -> None:
        self._looks_beside = looks_beside

    def _guarded(self, module: str, ours: str, plain: ast.stmt) -> ast.stmt:
        where = f"$globals(), {module!r}, {self._looks_beside}"
        template = f"if $is_elsewhere({where}): {ours.replace('WHERE', where, 1)}"
        guard: Any = statements(template, plain)[0]
        guard.orelse = [plain]
        return guard

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        made = []
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            ours = f"$bound = $import_module(WHERE, {not alias.asname})"
            made.append(self._binding(name, alias.name, ours, located(ast.Import([alias]), node)))
        return made

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        module = node.module
        if node.level or module is None or module == "__future__":
            return node
        made = []
        for alias in node.names:
            plain = located(ast.ImportFrom(module, [alias], 0), node)
            if alias.name == "*":
                made.append(self._guarded(module, "pass", plain))
                made += statements(
                    f"$import_all($globals(), {module!r}, {self._looks_beside})", node
                )
                continue
            ours = f"$bound = $import_member(WHERE, {alias.name!r})"
            guard: Any = self._binding(alias.asname or alias.name, module, ours, plain)
            is_changed = tables.may_have(module.partition(".")[0], alias.name)
            made += guard.body if is_changed else [guard]
        return made

    def _binding(self, name: str, module: str, ours: str, plain: ast.stmt) -> ast.stmt:
        guard: Any = self._guarded(module, ours, plain)
        guard.body[0].targets[0].id = name
        return guard
