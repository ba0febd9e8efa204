"""A list comprehension had no scope of its own.

Its variables stayed set afterwards, and in a class it saw the class's names. The slower form that
sets them is used only where something may read them.
"""

from __future__ import annotations

import ast
from typing import Any, Iterator

from tfcompat.python2.source.building import (
    COMPREHENSIONS,
    FUNCTIONS,
    expression,
    is_load,
    prepend,
    statements,
)
from tfcompat.python2.source.scopes import bound_in, declared_global, targets_of

_SCOPES = (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)
_BLOCKS = ("body", "handlers", "orelse", "finalbody")


def rewrite(tree: ast.Module) -> None:
    for scope in list(ast.walk(tree)):
        if isinstance(scope, (ast.Module, ast.FunctionDef)):
            _keep_variables(scope)
        elif isinstance(scope, ast.ClassDef):
            _InAClass(bound_in(scope)).generic_visit(scope)


def _lists_in(node: ast.AST) -> Iterator[ast.ListComp]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ListComp):
            yield child
        if isinstance(child, ast.ListComp) or not isinstance(child, _SCOPES):
            yield from _lists_in(child)


def _keep_variables(scope: ast.Module | ast.FunctionDef) -> None:
    lists = [
        found for each in scope.body if not isinstance(each, _SCOPES) for found in _lists_in(each)
    ]
    variables = {name.id for each in lists for name in targets_of(each)}
    if not variables:
        return
    reads, outside = _Reads(), declared_global(scope)
    reads.block(scope.body)
    kept = variables & (reads.after_a_list | reads.in_functions | outside)
    outside |= kept if isinstance(scope, ast.Module) else set()
    for each in lists if kept else ():
        for generator in each.generators:
            generator.target = _Targets(kept, outside).visit(generator.target)
    if kept:
        prepend(scope, statements(f"if 0: {' = '.join(sorted(kept))} = None", lists[0]))


class _Reads:
    """Follows a scope in the order in which it runs."""

    def __init__(self) -> None:
        self.after_a_list: set[str] = set()
        self.in_functions: set[str] = set()
        # The names whose latest value may come from a list comprehension.
        self._set: set[str] = set()

    def block(self, nodes: list[Any], hidden: frozenset[str] = frozenset()) -> None:
        for node in nodes:
            self._follow(node, hidden)

    def _follow(self, node: Any, hidden: frozenset[str]) -> None:
        if isinstance(node, ast.Name):
            if not is_load(node):
                self._set -= {node.id} - hidden
            elif node.id in self._set - hidden:
                self.after_a_list.add(node.id)
        elif isinstance(node, COMPREHENSIONS):
            first, names = node.generators[0], bound_in(node)
            self._follow(first.iter, hidden)
            rest = [each for each in ast.iter_child_nodes(node) if each is not first]
            self.block([*first.ifs, *rest] * 2, hidden | names)
            self._set |= names - hidden if isinstance(node, ast.ListComp) else set()
        elif isinstance(node, _SCOPES):
            self.in_functions |= _free_names(node) - hidden
        elif isinstance(node, (ast.Assign, ast.AugAssign)):
            self._follow(node.value, hidden)
            if isinstance(node, ast.Assign):
                self.block(node.targets)
            elif isinstance(node.target, ast.Name):
                self._follow(ast.Name(node.target.id, ast.Load()), hidden)
            else:
                self._follow(node.target, hidden)
        elif isinstance(node, (ast.stmt, ast.ExceptHandler)) and hasattr(node, "body"):
            self._compound(node)
        else:
            self.block(list(ast.iter_child_nodes(node)), hidden)

    def _compound(self, node: Any) -> None:
        """An assignment in a block may not run, and a loop may run again."""
        blocks = [getattr(node, field, []) for field in _BLOCKS]
        start = [node.target] if isinstance(node, ast.For) else []
        inner = {id(each) for block in [start, *blocks] for each in block}
        head = [each for each in ast.iter_child_nodes(node) if id(each) not in inner]
        while True:
            at_first = set(self._set)
            self.block(head)
            for block in [start + blocks[0], *blocks[1:]]:
                before = set(self._set)
                self.block(block)
                self._set |= before
            if self._set <= at_first or not isinstance(node, (ast.For, ast.While)):
                return


def _free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if is_load(node) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in _free_names(child)}
    return names - bound_in(node) if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS)) else names


class _Targets(ast.NodeTransformer):
    def __init__(self, kept: set[str], in_the_module: set[str]) -> None:
        self._kept, self._in_the_module = kept, in_the_module

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if is_load(node) or node.id not in self._kept:
            return node
        if node.id in self._in_the_module:
            target = expression(f"$globals()[{node.id!r}]", node)
        else:
            target = expression(f"(lambda: {node.id}).__closure__[0].cell_contents", node)
        target.ctx = ast.Store()
        return target


class _InAClass(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.ListComp):
            return node if isinstance(node, _SCOPES) else self.generic_visit(node)
        used = ", ".join(sorted(_free_names(node) & self._names))
        return expression(f"(lambda {used}: $LIST)({used})", node, LIST=node) if used else node
