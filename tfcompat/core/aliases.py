"""Follows a program's imports and assignments to the dotted names that its variables stand for."""

from __future__ import annotations

import ast
from typing import Sequence


class Binding:
    """One import or assignment of the dotted `name`."""

    def __init__(self, name: str) -> None:
        self.name = name


class Scope:
    """A variable that stands for nothing we follow is bound to None."""

    def __init__(self, parent: Scope | None = None, is_class: bool = False) -> None:
        while parent is not None and parent._is_class:
            parent = parent._parent
        self._parent: Scope | None = parent
        self._is_class: bool = is_class
        self.variables: dict[str, Binding | None] = {}

    def holder(self, variable: str) -> Scope | None:
        scope: Scope | None = self
        while scope is not None and variable not in scope.variables:
            scope = scope._parent
        return scope


class Aliases:
    """Is shown a file's statements in turn. A subclass can say more about what each one binds."""

    def __init__(self) -> None:
        self.scope = Scope()
        self._starred: Binding | None = None

    def resolve(self, node: ast.AST) -> tuple[str, Binding] | None:
        """The dotted name that an expression stands for, and the variable that it starts with."""
        base, attributes = attribute_chain(node)
        variable = base.id if isinstance(base, ast.Name) else ""
        scope = self.scope.holder(variable)
        binding = self._unbound(base) if scope is None else scope.variables[variable]
        return None if binding is None else (".".join([binding.name, *attributes]), binding)

    def bind(self, variable: str, binding: Binding | None = None) -> None:
        self.scope.variables[variable] = binding

    def alias(self, variable: str, value: ast.AST) -> bool:
        """Follow `variable = value` if `value` is a name, and say whether it was."""
        found = self.resolve(value)
        if found is not None:
            self.bind(variable, self._assigned(*found, value))
        return found is not None

    def take_import(self, node: ast.Import) -> None:
        for each in node.names:
            package, binding = each.name.partition(".")[0], self._module(each.name, node)
            if binding is not None and not each.asname:
                binding = Binding(self._root(package))
            self.bind(each.asname or package, binding)

    def take_import_from(self, node: ast.ImportFrom) -> None:
        module = None if node.level else self._module(node.module or "", node)
        for each in node.names:
            if each.name == "*":
                self._import_all(module)
            else:
                self.bind(each.asname or each.name, self._member(module, each, node))

    def _root(self, name: str) -> str:
        return name

    def _module(self, name: str, node: ast.AST) -> Binding | None:
        return Binding(name)

    def _member(
        self, module: Binding | None, name: ast.alias, node: ast.ImportFrom
    ) -> Binding | None:
        return module and Binding(f"{module.name}.{name.name}")

    def _import_all(self, module: Binding | None) -> None:
        self._starred = module

    def _assigned(self, name: str, origin: Binding, value: ast.AST) -> Binding:
        return Binding(name)

    def _unbound(self, base: ast.AST) -> Binding | None:
        """For an expression that starts with no variable of the file."""
        if self._starred is None or not isinstance(base, ast.Name):
            return None
        return Binding(f"{self._starred.name}.{base.id}")


def dotted_names(nodes: Sequence[ast.AST]) -> set[str]:
    """All that a file's nodes spell. It counts as one scope, where no assignment hides a name."""
    aliases = Aliases()
    aliases.bind("self", Binding("self"))
    for node in nodes:
        if isinstance(node, ast.Import):
            aliases.take_import(node)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            aliases.take_import_from(node)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            if not aliases.scope.holder(node.targets[0].id):
                aliases.alias(node.targets[0].id, node.value)
    named = (node for node in nodes if isinstance(node, (ast.Attribute, ast.Name)))
    return {found[0] for found in map(aliases.resolve, named) if found}


def last_word(node: ast.AST | None) -> str:
    """`b` for both `b` and `a.b`, and "" for any other node."""
    return getattr(node, "id", None) or getattr(node, "attr", None) or ""


def attribute_chain(node: ast.AST) -> tuple[ast.AST, list[str]]:
    """For `a().b.c`, the node of `a()` and ["b", "c"]."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    attributes.reverse()
    return node, attributes
