"""Knows which scope binds a name."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from tfcompat.python2.source.building import COMPREHENSIONS, FUNCTIONS, is_load, name_of, own_nodes


def targets_of(comprehension: Any) -> Iterator[ast.Name]:
    for generator in comprehension.generators:
        nodes = ast.walk(generator.target)
        yield from (each for each in nodes if isinstance(each, ast.Name) and not is_load(each))


def declared_global(scope: ast.AST) -> set[str]:
    declarations = (each for each in own_nodes(scope) if isinstance(each, ast.Global))
    return {name for each in declarations for name in each.names}


def bound_in(scope: ast.AST) -> set[str]:
    """Without what it declares global. A star stands for what a star import may bring."""
    if isinstance(scope, COMPREHENSIONS):
        return {each.id for each in targets_of(scope)}
    nodes, names = list(own_nodes(scope)), set()
    inner = {id(t) for each in nodes if isinstance(each, COMPREHENSIONS) for t in targets_of(each)}
    for node in nodes:
        if isinstance(node, ast.Name) and not is_load(node) and id(node) not in inner:
            names.add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)) and node.name:
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    if isinstance(scope, FUNCTIONS):
        given = scope.args
        parameters = [*given.args, *given.kwonlyargs, given.vararg, given.kwarg]
        names.update(each.arg for each in parameters if each)
    return names - declared_global(scope)


def imported_packages(tree: ast.Module) -> dict[str, set[str]]:
    """For each name that an import binds, the packages that it may come from."""
    found: dict[str, set[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                package = (vars(node).get("module") or alias.name).partition(".")[0]
                found.setdefault(alias.asname or alias.name.partition(".")[0], set()).add(package)
    return found


class ScopedTransformer(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        declarations = (each for each in ast.walk(tree) if isinstance(each, ast.Global))
        self.globals = bound_in(tree).union(*(each.names for each in declarations))
        # Innermost last, each with the names that it binds.
        self.scopes: list[tuple[ast.AST, set[str]]] = []

    def is_local(self, name: str) -> bool:
        """Whether a function or comprehension around the current node binds it."""
        return any(name in names for node, names in self.scopes if type(node) is not ast.ClassDef)

    def is_in_the_class(self, name: str) -> bool:
        return any(type(node) is ast.ClassDef and name in names for node, names in self.scopes[-1:])

    def builtin(self, node: ast.AST) -> str:
        """The name, unless this file binds it. A star import might still replace it."""
        name = name_of(node)
        return "" if name in self.globals or self.is_local(name) else name

    def visit_scope(self, node: Any) -> ast.AST:
        """Defaults, decorators, bases and a first iterable belong to the scope around."""
        if isinstance(node, COMPREHENSIONS):
            holder, fields = node.generators[0], ["iter"]
        else:
            holder, fields = node, [each for each in node._fields if each not in ("name", "body")]
        outer = ast.AST()
        vars(outer).update({each: getattr(holder, each, None) for each in fields}, _fields=fields)
        names = bound_in(node)
        self.generic_visit(outer)
        vars(holder).update(dict.fromkeys(fields))
        self.scopes.append((node, names))
        self.generic_visit(node)
        self.scopes.pop()
        vars(holder).update((each, getattr(outer, each)) for each in fields)
        return node

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)):
            return self.visit_scope(node)
        return super().visit(node)
