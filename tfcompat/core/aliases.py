"""What each variable of a program stands for."""

from __future__ import annotations

import ast

from tfcompat.check.findings import Blocker


class Binding:
    """`name` is dotted. `unused` is what to report if nothing ever reads the variable."""

    def __init__(self, name: str, unused: Blocker | None = None, is_reported: bool = False) -> None:
        self.name, self.unused, self.is_reported = name, unused, is_reported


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


def last_word(node: ast.AST | None) -> str:
    """`b` for both `b` and `a.b`, and "" for any other node."""
    return getattr(node, "id", None) or getattr(node, "attr", None) or ""


def attribute_chain(node: ast.AST) -> tuple[ast.AST, list[str]]:
    """For `a().b.c`, the node of `a()` and ["b", "c"]."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    return node, attributes[::-1]
