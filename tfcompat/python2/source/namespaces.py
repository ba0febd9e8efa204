"""In a function, `exec` and a star import could set variables, and make new ones.

Such a function gets a dictionary of its names, which outlives each `exec`.
"""

from __future__ import annotations

import ast
from typing import Any

from tfcompat.python2.runtime import entries
from tfcompat.python2.source.building import (
    FUNCTIONS,
    call,
    expression,
    helper,
    is_helper,
    is_load,
    name_of,
    own_nodes,
    prepend,
    statements,
)
from tfcompat.python2.source.scopes import bound_in, declared_global, imported_packages, targets_of

_RUN_TEXT = ("eval", "execfile", "input", helper("exec"))


def rewrite(tree: ast.Module, futures: frozenset[str]) -> None:
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and any(map(_sets_names, own_nodes(node))):
            function = _Function(node, set(imported_packages(tree)))
            node.body = [new for each in node.body for new in _listed(function.visit(each))]
            prepend(node, statements("$names = {}", node))
    if any(name_of(each) in _RUN_TEXT or _is_a_star_import(each) for each in nodes):
        prepend(tree, statements(f"$futures = {sorted(futures)!r}", tree.body[0]))


def _listed(made: Any) -> list[ast.stmt]:
    return made if isinstance(made, list) else [made]


def _is_a_star_import(node: ast.AST) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _is_bare(node: ast.AST, *functions: str) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) in functions and len(node.args) == 1


def _sets_names(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and name_of(node.func) == helper("exec"):
        return len(node.args) == 1 or name_of(getattr(node.args[-1], "func", None)) == "locals"
    return _is_a_star_import(node)


class _Function(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef, imported: set[str]) -> None:
        self._locals = bound_in(function) - {"*"}
        # The later passes have to recognise modules and these built-in names.
        self._known = (
            self._locals | declared_global(function) | imported | {*entries.CALLED, "type"}
        )
        for each in own_nodes(function):
            self._known |= (
                {name.id for name in targets_of(each)} if hasattr(each, "generators") else set()
            )

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, (*FUNCTIONS, ast.ClassDef)) else super().visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        if not _is_a_star_import(node):
            return node
        text = f"from {'.' * node.level}{node.module or ''} import *"
        return self.visit_Expr(statements("$RUN", node, RUN=call("exec", node, text))[0])

    def visit_Expr(self, node: Any) -> list[ast.stmt]:
        names = sorted(self._locals) if _sets_names(node.value) else []
        copies = "".join(f"if {name!r} in $names: {name} = $names[{name!r}]\n" for name in names)
        return [node, *statements(copies, self.generic_visit(node))]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        names = "$refreshed($names, $locals())"
        if name_of(node.func) in ("locals", "vars") and not node.args:
            return expression(names, node)
        is_bare = _is_bare(node, "eval", helper("exec"))
        self.generic_visit(node)
        if is_bare:
            node.args += expression(f"$globals(), {names}", node).elts
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if not is_load(node) or node.id in self._known or is_helper(node):
            return node
        return expression(f"$names[{node.id!r}] if {node.id!r} in $names else $IT", node, IT=node)
