"""Replaces the built-in names and the members that had another meaning."""

from __future__ import annotations

import ast
from typing import Any

from tfcompat.python2.modules import tables
from tfcompat.python2.runtime import entries
from tfcompat.python2.source.building import (
    call,
    expression,
    is_load,
    last_name,
    name_of,
    root_of,
)
from tfcompat.python2.source.scopes import ScopedTransformer, imported_packages

# `isinstance` is the same for these, and for the classes that have capital letters.
_SAME_TYPES = frozenset("basestring bool dict float list ndarray set tuple unicode".split())


def rewrite(tree: ast.Module, is_portable: bool) -> None:
    _Names(tree, is_portable).visit(tree)


class _Names(ScopedTransformer):
    def __init__(self, tree: ast.Module, is_portable: bool) -> None:
        super().__init__(tree)
        self._is_portable, self._imported = is_portable, imported_packages(tree)
        packages = {package for each in self._imported.values() for package in each}
        self._methods = tables.method_names(packages)
        # A module that is used as a value, as in `self.rng = random`, may be behind any name.
        nodes = list(ast.walk(tree))
        owners = {each.value for each in nodes if isinstance(each, ast.Attribute)}
        for name in {name_of(each) for each in nodes if is_load(each) and each not in owners}:
            for package in self._imported.get(name, set()) & {name}:
                self._methods |= {
                    *tables.REPLACED.get(package, ()),
                    *tables.ADAPTED.get(package, ()),
                }

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if not is_load(node) or node.id not in entries.BUILTINS:
            return node
        # `__hash__` has to agree with Python 3's hash of an equal string.
        if node.id == "hash" and any(
            vars(each).get("name") == "__hash__" for each, _ in self.scopes
        ):
            return node
        return self._replaced(node, node.id)

    def _replaced(self, node: ast.Name, entry: str) -> ast.expr:
        name, found = node.id, f"${entry}"
        if self.is_local(name):
            return node
        if name in self.globals or "*" in self.globals:
            found = f"$globals().get({name!r}, {found})"
        if self.is_in_the_class(name):
            found = f"$locals().get({name!r}, {found})"
        return expression(found, node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function: Any = node.func
        entry = entries.CALLED.get(name_of(function))
        is_a_pair = [type(each) is ast.Starred for each in node.args] == [False, False]
        if is_a_pair and not node.keywords and self.builtin(function) and "*" not in self.globals:
            entry = {"max": "larger", "min": "smaller"}.get(function.id, entry)
        if entry == "isinstance" and node.args:
            named = map(last_name, getattr(node.args[-1], "elts", node.args[-1:]))
            is_same = all(each in _SAME_TYPES or each.istitle() for each in named)
            entry = None if is_same or self._is_portable else entry
        if entry is None:
            return self.generic_visit(node)
        node.func = ast.Constant(None)
        self.generic_visit(node)
        node.func = self._replaced(function, entry)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self._count_lazily(node.iter)
        return self.generic_visit(node)

    def visit_scope(self, node: Any) -> ast.AST:
        for generator in getattr(node, "generators", ()):
            self._count_lazily(generator.iter)
        return super().visit_scope(node)

    def _count_lazily(self, iterated: ast.expr) -> None:
        """Nothing can see the list that a loop's own `range` makes."""
        if isinstance(iterated, ast.Call) and self.builtin(iterated.func) == "range":
            iterated.func = self._replaced(iterated.func, "xrange")  # type: ignore[arg-type]

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_changed = is_load(node) and self._may_have_changed(node)
        self.generic_visit(node)
        return call("member", node, node.value, node.attr) if is_changed else node

    def _may_have_changed(self, node: ast.Attribute) -> bool:
        root = root_of(node)
        if node.attr in self._methods:
            return True
        if root in self._imported:
            return any(tables.may_have(package, node.attr) for package in self._imported[root])
        is_starred = "*" in self.globals and bool(root) and not self.is_local(root)
        return is_starred and node.attr in tables.MODULE_MEMBERS
